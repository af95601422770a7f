import { useRef } from 'react';

const LEAST = 140;
/** What the bars and a few rows of the screen above need. */
const KEPT_FREE = 260;
const KEY_STEPS: Record<string, number> = { ArrowUp: 28, ArrowDown: -28 };

export function Splitter({ height, onChange }: { height: number; onChange(height: number): void }) {
  const bottom = useRef(0);
  const most = innerHeight - KEPT_FREE;
  const resize = (wanted: number) => onChange(Math.round(Math.max(LEAST, Math.min(wanted, most))));
  return (
    <hr
      className="splitter"
      tabIndex={0}
      aria-label="Inspector height"
      aria-valuenow={height}
      aria-valuemin={LEAST}
      aria-valuemax={most}
      onKeyDown={({ key }) => resize(height + (KEY_STEPS[key] ?? 0))}
      onPointerDown={(event) => {
        event.preventDefault();
        bottom.current = event.clientY + Math.min(height, most);
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) resize(bottom.current - event.clientY);
      }}
    />
  );
}
