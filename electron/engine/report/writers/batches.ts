import type { Cell } from '../../../../shared/table.ts';
import type { WrittenColumn } from './types.ts';

/** Groups rows, closing a batch at `maxRows` or once its text reaches `maxCharacters`. */
export function* inBatches(
  rows: Iterable<Cell[]>,
  maxRows: number,
  maxCharacters: number,
): Generator<Cell[][]> {
  let batch: Cell[][] = [];
  let characters = 0;
  for (const row of rows) {
    batch.push(row);
    for (const cell of row) if (typeof cell === 'string') characters += cell.length;
    if (batch.length < maxRows && characters < maxCharacters) continue;
    yield batch;
    batch = [];
    characters = 0;
  }
  if (batch.length > 0) yield batch;
}

/** Row groups for the columnar formats, which pay for every group. */
export function rowGroups(batches: Iterable<Cell[][]>): Generator<Cell[][]> {
  function* rows() {
    for (const batch of batches) yield* batch;
  }
  return inBatches(rows(), 65_536, 32_000_000);
}

const CONVERSIONS = {
  text: String,
  integer: (cell: Cell) => BigInt(Math.round(Number(cell))),
  number: Number,
  boolean: Boolean,
};

/** One column of a group in its declared type, which SQLite does not enforce. */
export function columnValues(rows: Cell[][], { type }: WrittenColumn, index: number) {
  const convert = CONVERSIONS[type];
  return rows.map((row) => {
    const cell = row[index] ?? null;
    return cell === null ? null : convert(cell);
  });
}
