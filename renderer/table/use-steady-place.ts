import { useLayoutEffect, useRef } from 'react';
import { ROW_HEIGHT } from './scroll-scale.ts';
import type { Rows } from './use-rows.ts';
import type { Selection } from './use-selection.ts';
import type { Viewport } from './use-viewport.ts';

/** Scrolls so that the rows on screen stay where they are while others come and go, and tells the loader. */
export function useSteadyPlace({ lines, loader, view }: Rows, viewport: Viewport, selection: Selection) {
  const before = useRef({ lines, view, height: viewport.height, marks: new Map<string, number>() });
  const { first, last, height } = viewport;
  const { cursor, cursorKey } = selection;

  useLayoutEffect(() => {
    const previous = before.current;
    const pinned = viewport.top > 0 || cursor !== null;
    const marks = new Map<string, number>();
    let shift = 0;
    if (previous.view !== view) viewport.scrollTo(0);
    else if (previous.lines !== lines && pinned) {
      const kept = [cursorKey ?? '', ...previous.marks.keys()].find(
        (key) => previous.marks.has(key) && lines.positionOf(key) !== undefined,
      );
      if (kept !== undefined) shift = (lines.positionOf(kept) ?? 0) - (previous.marks.get(kept) ?? 0);
      if (shift !== 0) viewport.scrollBy(shift * ROW_HEIGHT);
    }
    // The inspector has opened over the row that was just chosen.
    if (height < previous.height && cursor !== null && previous.marks.has(cursorKey ?? ''))
      viewport.reveal(cursor);
    for (let position = first + shift; position <= last + shift; position++) {
      const { key } = lines.at(position);
      if (key !== null) marks.set(key, position);
    }
    before.current = { lines, view, height, marks };
    loader.pinned = pinned;
    if (previous.view === view)
      loader.show(lines.at(first + shift).index, lines.at(Math.max(first, last) + shift).index);
  });
}
