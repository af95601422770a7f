import type { Cell } from '../../../../shared/table.ts';
import type { Sheet } from './types.ts';

export type Separator = ',' | ';' | '\t';

/** What a spreadsheet would run, full-width signs included. */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** Every separator is quoted, because the reader's spreadsheet may assume another than ours. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

function field(cell: Cell): string {
  if (typeof cell !== 'string') return cell === null ? '' : String(cell);
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** RFC 4180. Excel needs the byte order mark to read UTF-8; programs at the end of a pipe do without. */
export function* writeCsv({ columns, batches }: Sheet, separator: Separator, byteOrderMark: boolean) {
  // Readers skip an empty line, so a row of one empty field is quoted.
  const line = (cells: Cell[]) => `${cells.map(field).join(separator) || '""'}\r\n`;
  yield (byteOrderMark ? '\ufeff' : '') + line(columns.map(({ key }) => key));
  for (const batch of batches) yield batch.map(line).join('');
}
