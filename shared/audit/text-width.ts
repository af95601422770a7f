/** The sizes at which a search result on a desktop shows its title and its description. */
export const SNIPPET_FONT_PX = { title: 20, description: 14 };

/** Arial's advance widths from the space to the tilde, in thousandths of an em. */
const ASCII_WIDTHS = [
  278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556,
  556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278,
  500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469,
  556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500,
  278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
const FULL_WIDTH = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\u{1f300}-\u{3ffff}]/u;

function widthOf(character: string): number {
  const ascii = ASCII_WIDTHS[character.charCodeAt(0) - 32];
  if (ascii !== undefined) return ascii;
  if (FULL_WIDTH.test(character) || character === '—' || character === '…') return 1000;
  if (/[\p{M}\p{Cf}]/u.test(character)) return 0;
  if (/[\p{Script=Arabic}\p{Script=Hebrew}]/u.test(character)) return 430;
  return (
    ASCII_WIDTHS[character.normalize('NFD').charCodeAt(0) - 32] ?? (/\p{Lu}/u.test(character) ? 700 : 556)
  );
}

/** In pixels: exact for ASCII, an estimate for other scripts. */
export function textWidth(text: string, fontPx: number): number {
  let width = 0;
  for (const character of text) width += widthOf(character);
  return Math.round((width * fontPx) / 1000);
}

export function characterCount(text: string): number {
  return text.length - (text.match(/[\udc00-\udfff]/g)?.length ?? 0);
}

/** For least lengths: a Chinese, Japanese or Korean character says as much as two Latin letters. */
export function weightedLength(text: string): number {
  const wide = FULL_WIDTH.test(text) ? [...text].filter((character) => FULL_WIDTH.test(character)).length : 0;
  return characterCount(text) + wide;
}

/** The text as a search result cuts it: at a word where there is one, with an ellipsis. */
export function fitToWidth(text: string, fontPx: number, limitPx: number): string {
  if (textWidth(text, fontPx) <= limitPx) return text;
  let room = (limitPx * 1000) / fontPx - widthOf(' ') - widthOf('…');
  let kept = '';
  for (const character of text) {
    room -= widthOf(character);
    if (room < 0) break;
    kept += character;
  }
  const wordEnd = text.lastIndexOf(' ', kept.length);
  return `${wordEnd > kept.length / 2 ? kept.slice(0, wordEnd) : kept} …`;
}
