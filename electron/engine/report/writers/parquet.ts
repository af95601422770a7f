import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { columnValues, rowGroups } from './batches.ts';
import type { Sheet } from './types.ts';

const TYPES = {
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  integer: { type: 'INT64' },
  number: { type: 'DOUBLE' },
  boolean: { type: 'BOOLEAN' },
} as const;

export async function* writeParquet({ columns, batches }: Sheet) {
  const bytes = new ByteWriter();
  const drain = () => {
    const written = bytes.getBytes().slice();
    // `offset` goes on counting from the start of the file.
    bytes.index = 0;
    return written;
  };
  const file = new ParquetWriter({
    writer: bytes,
    schema: [
      { name: 'root', num_children: columns.length },
      ...columns.map(({ key, type }) => ({
        name: key,
        repetition_type: 'OPTIONAL' as const,
        ...TYPES[type],
      })),
    ],
  });
  for (const rows of rowGroups(batches)) {
    await file.write({
      columnData: columns.map((column, index) => ({
        name: column.key,
        data: columnValues(rows, column, index),
        offsetIndex: false,
      })),
      rowGroupSize: rows.length,
    });
    yield drain();
  }
  await file.finish();
  yield drain();
}
