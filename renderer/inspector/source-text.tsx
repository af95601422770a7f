import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { SourcePosition } from '../../shared/api/inspector.ts';
import { cutIntoPieces, type Piece } from './source-lines.ts';

const LINE_HEIGHT = 20;
const LETTER_WIDTH = 7.3;
const GUTTER_WIDTH = 96;

function marked(text: string, { start, end }: Piece, positions: SourcePosition[]): ReactNode[] {
  const parts: ReactNode[] = [];
  let done = start;
  for (const position of positions) {
    const [from, to] = [Math.max(done, position.start), Math.min(end, position.end)];
    if (from >= to) continue;
    parts.push(text.slice(done, from), <mark key={from}>{text.slice(from, to)}</mark>);
    done = to;
  }
  return [...parts, text.slice(done, end)];
}

interface SourceTextProps {
  text: string;
  positions: SourcePosition[];
  /** The one to bring into view. */
  current: SourcePosition | undefined;
}

/** Source as text nodes only: nothing in it is parsed, loaded or run. */
export function SourceText({ text, positions, current }: SourceTextProps) {
  const [box, setBox] = useState<HTMLElement | null>(null);
  const pieces = useMemo(
    () =>
      box
        ? cutIntoPieces(text, Math.max(40, Math.floor((box.clientWidth - GUTTER_WIDTH) / LETTER_WIDTH)))
        : [],
    [text, box],
  );
  const virtual = useVirtualizer({
    count: pieces.length,
    getScrollElement: () => box,
    estimateSize: () => LINE_HEIGHT,
    overscan: 10,
  });
  const wanted = current ? pieces.findIndex(({ end }) => end > current.start) : -1;
  useEffect(() => {
    box?.scrollTo(0, wanted * LINE_HEIGHT - box.clientHeight / 2 + LINE_HEIGHT);
  }, [box, wanted]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do.
    <section ref={setBox} className="source mono" aria-label="Source text" tabIndex={0}>
      <div style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => {
          const piece = pieces[index];
          return (
            piece && (
              <div
                key={index}
                className={index === wanted ? 'source-line current' : 'source-line'}
                style={{ top: start }}
              >
                <span className="source-number">{piece.line}</span>
                {marked(text, piece, positions)}
              </div>
            )
          );
        })}
      </div>
    </section>
  );
}
