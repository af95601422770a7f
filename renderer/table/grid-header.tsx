// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot be laid out as virtual rows.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus for its rows and cells.
import { ArrowDown, ArrowUp } from 'lucide-react';
import { isNumeric } from './cell.tsx';
import type { Columns } from './use-columns.ts';

const DRAGGED_COLUMN = 'application/x-siteloupe-column';
const KEY_STEP = 16;
const DIRECTIONS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function GridHeader({ columns: { headers, visible, move, table } }: { columns: Columns }) {
  return (
    <div className="grid-row grid-head" role="row" aria-rowindex={1}>
      {headers.map((header, position) => {
        const { column } = header;
        const info = visible[position];
        if (!info) return null;
        const sorted = column.getIsSorted();
        return (
          <div
            key={info.key}
            role="columnheader"
            className="grid-heading"
            aria-sort={sorted ? (sorted === 'asc' ? 'ascending' : 'descending') : undefined}
          >
            <button
              type="button"
              className={isNumeric(info) ? 'grid-cell numeric' : 'grid-cell'}
              title={info.description}
              draggable
              onClick={() => column.toggleSorting()}
              onDragStart={(event) => event.dataTransfer.setData(DRAGGED_COLUMN, info.key)}
              onDragOver={(event) =>
                event.dataTransfer.types.includes(DRAGGED_COLUMN) && event.preventDefault()
              }
              onDrop={(event) => move(event.dataTransfer.getData(DRAGGED_COLUMN), info.key)}
              onKeyDown={(event) => {
                const step = DIRECTIONS[event.key];
                if (!step || !event.shiftKey) return;
                event.preventDefault();
                table.setColumnSizing((sizes) => ({
                  ...sizes,
                  [info.key]: column.getSize() + step * KEY_STEP,
                }));
              }}
            >
              <span className="truncate">{info.label}</span>
              {sorted && (sorted === 'asc' ? <ArrowUp /> : <ArrowDown />)}
            </button>
            <span
              className="grid-resizer"
              aria-hidden="true"
              onMouseDown={(event) => {
                // Otherwise the browser may start a drag of its own, and the release is never seen.
                event.preventDefault();
                header.getResizeHandler()(event);
              }}
              onTouchStart={header.getResizeHandler()}
              onDoubleClick={() => column.resetSize()}
            />
          </div>
        );
      })}
    </div>
  );
}
