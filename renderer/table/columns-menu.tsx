import { ArrowDown, ArrowUp, Columns3 } from 'lucide-react';
import { Button, IconButton } from '../components/button.tsx';
import { Checkbox } from '../components/fields.tsx';
import { Popover } from '../components/menu.tsx';
import type { Columns } from './use-columns.ts';

export function ColumnsMenu({ columns: { all, visible, table, move, reset } }: { columns: Columns }) {
  return (
    <Popover
      label="Columns"
      align="end"
      trigger={
        <Button variant="ghost" icon={Columns3}>
          Columns
        </Button>
      }
    >
      <div className="stack">
        <ul className="choice-list columns-menu">
          {all.map((info) => {
            const position = visible.indexOf(info);
            const mover = (icon: typeof ArrowUp, word: string, step: number) => {
              const neighbour = visible[position + step];
              return (
                <IconButton
                  label={`Move ${info.label} ${word}`}
                  icon={icon}
                  size="compact"
                  disabled={!neighbour}
                  onClick={() => neighbour && move(info.key, neighbour.key)}
                />
              );
            };
            return (
              <li key={info.key} className="row" title={info.description}>
                <Checkbox
                  label={info.label}
                  checked={position >= 0}
                  disabled={position >= 0 && visible.length === 1}
                  onChange={(on) => table.getColumn(info.key)?.toggleVisibility(on)}
                />
                {position >= 0 && (
                  <span className="on-hover">
                    {mover(ArrowUp, 'earlier', -1)}
                    {mover(ArrowDown, 'later', 1)}
                  </span>
                )}
              </li>
            );
          })}
        </ul>
        <Button onClick={reset}>Reset columns</Button>
      </div>
    </Popover>
  );
}
