import type { ColumnInfo, View } from '../../shared/table.ts';
import { useApiQuery } from '../app/queries.ts';

const ROWS_SHOWN = 4;
const SEARCHED_FOR_SELECTION = 1000;

interface PreviewProps {
  crawlId: number;
  view: View;
  columns: ColumnInfo[];
  keys: string[] | undefined;
}

/** The first rows as the file will have them: plain values under their keys. */
export function ExportPreview({ crawlId, view, columns, keys }: PreviewProps) {
  const limit = keys ? SEARCHED_FOR_SELECTION : ROWS_SHOWN;
  const { data, error } = useApiQuery('table.rows', { crawlId, view, offset: 0, limit }, { live: false });
  const rows = (data?.rows ?? [])
    .map((row, index) => ({ row, key: data?.keys[index] ?? '' }))
    .filter(({ key }) => keys?.includes(key) ?? true)
    .slice(0, ROWS_SHOWN);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which the keyboard must be able to do.
    <section className="export-preview" aria-label="Preview" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(({ key }) => (
              <th key={key}>{key}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ row, key }) => (
            <tr key={key}>
              {columns.map((column) => (
                <td key={column.key}>{String(row[column.key] ?? '').slice(0, 200)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {(data === null || error) && <p className="muted">These rows are worked out during the export.</p>}
    </section>
  );
}
