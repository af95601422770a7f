export const ROW_HEIGHT = 28;
/** Well below the tallest element that any browser lays out, at any zoom. */
const TALLEST = 6_000_000;

/** How `lineCount` rows map onto a scrollbar when `room` pixels of them are visible. */
export function scrollScale(lineCount: number, room: number) {
  const full = lineCount * ROW_HEIGHT;
  const height = Math.min(full, TALLEST);
  const lastTop = Math.max(0, full - room);
  const ratio = full > TALLEST ? lastTop / (height - room) : 1;
  return {
    height,
    lastTop,
    ratio,
    /** Zoom makes scroll positions fractional, and one missing pixel can stand for hundreds of rows. */
    topAt: (scrollTop: number) => (ratio > 1 && scrollTop >= height - room - 1 ? lastTop : scrollTop * ratio),
  };
}
