import type { Cell } from '../../../../shared/table.ts';
import type { Sheet, WrittenColumn } from './types.ts';

function objectWriter(columns: WrittenColumn[]): (cells: Cell[]) => string {
  const fields = columns.map(({ key, nested }) => ({ name: `${JSON.stringify(key)}:`, nested }));
  return (cells) => {
    const pairs = fields.map(({ name, nested }, index) => {
      const cell = cells[index] ?? null;
      return name + (nested ? String(cell) : JSON.stringify(cell));
    });
    return `{${pairs.join(',')}}`;
  };
}

export function* writeJson({ columns, batches }: Sheet) {
  const object = objectWriter(columns);
  let empty = true;
  for (const batch of batches) {
    yield (empty ? '[\n' : ',\n') + batch.map(object).join(',\n');
    empty = false;
  }
  yield empty ? '[]\n' : '\n]\n';
}

export function* writeJsonLines({ columns, batches }: Sheet) {
  const object = objectWriter(columns);
  for (const batch of batches) yield `${batch.map(object).join('\n')}\n`;
}
