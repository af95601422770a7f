export interface Piece {
  start: number;
  end: number;
  /** Null where a long line goes on. */
  line: number | null;
}

/** Cuts a text into pieces that each fit on one line of the screen. A minified page is one line of megabytes. */
export function cutIntoPieces(text: string, width: number): Piece[] {
  const pieces: Piece[] = [];
  let line = 0;
  for (const { index, 1: content = '' } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (index === text.length && line > 0) break;
    const stop = index + content.length;
    line++;
    let start = index;
    do {
      let end = Math.min(stop, start + width);
      const space = end < stop ? text.slice(start, end).lastIndexOf(' ') : -1;
      if (space > width * 0.75) end = start + space + 1;
      // The halves of a surrogate pair stay together.
      if (end < stop && (text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
      pieces.push({ start, end, line: start === index ? line : null });
      start = end;
    } while (start < stop);
  }
  return pieces;
}
