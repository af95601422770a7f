// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot be laid out as virtual rows.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus for its rows and cells.
import { ChevronDown, ChevronRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { ColumnInfo, Row, View } from '../../shared/table.ts';
import { formatCount } from '../app/format.ts';
import { showView } from '../app/navigation.ts';
import { LinkButton } from '../components/button.tsx';
import { CellValue, isNumeric } from './cell.tsx';
import type { Line } from './lines.ts';
import { viewBehind } from './row-links.ts';

interface CellsProps {
  view: View;
  row: Row;
  columns: ColumnInfo[];
  /** Undefined where rows are not groups. */
  open: boolean | undefined;
}

const Cells = memo(function Cells({ view, row, columns, open }: CellsProps) {
  return columns.map((column, position) => {
    const value = row[column.key];
    const behind = typeof value === 'number' && value > 0 ? viewBehind(view, row, column.key) : null;
    const content = <CellValue column={column} value={value} />;
    return (
      <div key={column.key} role="gridcell" className={isNumeric(column) ? 'grid-cell numeric' : 'grid-cell'}>
        {position === 0 && open !== undefined && (
          <button
            type="button"
            tabIndex={-1}
            className="grid-toggle"
            aria-label={open ? 'Collapse' : 'Expand'}
          >
            {open ? <ChevronDown /> : <ChevronRight />}
          </button>
        )}
        {behind ? (
          <LinkButton tabIndex={-1} onClick={() => showView(behind)}>
            {content}
          </LinkButton>
        ) : (
          content
        )}
      </div>
    );
  });
});

interface GridLineProps extends Omit<CellsProps, 'row'> {
  id: string;
  line: Line;
  position: number;
  selected: boolean;
  current: boolean;
  renderChild?(row: Row, columns: ColumnInfo[]): ReactNode;
}

export function GridLine({ id, line, position, selected, current, renderChild, ...cells }: GridLineProps) {
  const nested = line.kind === 'child' || line.kind === 'more';
  return (
    <div
      id={id}
      role="row"
      className={`grid-row${nested ? ' nested' : ''}${current ? ' current' : ''}`}
      data-position={position}
      aria-rowindex={position + 2}
      aria-selected={selected}
      aria-level={renderChild && (nested ? 2 : 1)}
      aria-expanded={line.kind === 'row' ? cells.open : undefined}
    >
      {line.kind === 'row' ? (
        <Cells row={line.row} {...cells} />
      ) : (
        <div role="gridcell" className="grid-cell whole">
          {line.kind === 'child' && renderChild?.(line.row, cells.columns)}
          {line.kind === 'more' && (
            <LinkButton
              className="grid-nested-start"
              tabIndex={-1}
              onClick={() => showView(line.children.view)}
            >
              Show all {formatCount(line.children.count)}
            </LinkButton>
          )}
          {line.kind === 'loading' && <span className="grid-placeholder" />}
        </div>
      )}
    </div>
  );
}
