import type { Cell } from '../../shared/table.ts';

function field(value: Cell | undefined): string {
  if (typeof value !== 'string') return String(value ?? '');
  // A spreadsheet runs pasted text that starts like a formula.
  const inert = /^\s*[=+\-@]/.test(value) ? `'${value}` : value;
  return /[\t\r\n"]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** Rows as a spreadsheet expects them on the clipboard. */
export function spreadsheetText(rows: (Cell | undefined)[][]): string {
  return rows.map((cells) => cells.map(field).join('\t')).join('\n');
}
