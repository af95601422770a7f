import { ListFilter, X } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { ColumnInfo, Filter, View } from '../../shared/table.ts';
import { readableUrl, sentenceCase } from '../app/format.ts';
import { Button } from '../components/button.tsx';
import { SearchInput } from '../components/fields.tsx';
import { Popover } from '../components/menu.tsx';
import { useSiteOrigin } from '../components/url-text.tsx';
import { valueText } from './cell.tsx';
import { OPERATOR_WORDS } from './filter-draft.ts';
import { FilterEditor } from './filter-editor.tsx';

const TYPING_PAUSE_MS = 150;

interface ViewProps {
  view: View;
  onViewChange(view: View): void;
}

export function SearchBox({ view, onViewChange }: ViewProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const apply = useEffectEvent((text: string) => {
    onViewChange({ ...view, search: text || undefined });
    setTyped(null);
  });
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => apply(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <SearchInput
      label="Search"
      data-find
      value={typed ?? view.search ?? ''}
      onChange={(event) => setTyped(event.target.value)}
    />
  );
}

function Chip({
  filter,
  columns,
  onChange,
}: {
  filter: Filter;
  columns: ColumnInfo[];
  onChange(filter: Filter | null): void;
}) {
  const [open, setOpen] = useState(false);
  const origin = useSiteOrigin();
  // Some filters are on no column: on the rows under a group, or on how pages link to each other.
  const label = sentenceCase(filter.column).replace(/ url$/, '');
  const column = columns.find(({ key }) => key === filter.column) ?? {
    key: filter.column,
    label,
    description: '',
    type: typeof filter.value === 'number' ? 'number' : 'text',
  };
  const value = [filter.value ?? []]
    .flat()
    .map((one) => readableUrl(valueText(column, one), origin))
    .join(', ');
  const bare = !columns.includes(column) && filter.operator === 'is';
  const words = bare ? label : `${column.label} ${OPERATOR_WORDS[filter.operator]}`;
  const trigger = (
    <button type="button" className="truncate" title={`${words} ${value}`}>
      <span className="muted">{words}</span> {value}
    </button>
  );
  return (
    <span className="chip">
      <Popover label="Edit filter" trigger={trigger} open={open} onOpenChange={setOpen}>
        <FilterEditor
          columns={columns.includes(column) ? columns : [column, ...columns]}
          column={column}
          filter={filter}
          onApply={(next) => {
            setOpen(false);
            onChange(next);
          }}
        />
      </Popover>
      <button type="button" aria-label={`Remove filter: ${words} ${value}`} onClick={() => onChange(null)}>
        <X />
      </button>
    </span>
  );
}

interface FilterBarProps extends ViewProps {
  columns: ColumnInfo[];
  isImplied?(filter: Filter): boolean;
}

export function FilterBar({ view, onViewChange, columns, isImplied }: FilterBarProps) {
  const [adding, setAdding] = useState(false);
  const filters = view.filters ?? [];
  const [first] = columns;
  const replace = (old: Filter | null, next: Filter | null) => {
    const all = old
      ? filters.flatMap((filter) => (filter === old ? (next ?? []) : filter))
      : filters.concat(next ?? []);
    onViewChange({
      ...view,
      filters: [...new Map(all.map((filter) => [JSON.stringify(filter), filter])).values()],
    });
  };
  return (
    <>
      {filters
        .filter((filter) => !isImplied?.(filter))
        .map((filter) => (
          <Chip
            key={JSON.stringify(filter)}
            filter={filter}
            columns={columns}
            onChange={(next) => replace(filter, next)}
          />
        ))}
      <Popover
        label="Add a filter"
        trigger={
          <Button variant="ghost" icon={ListFilter}>
            Filter
          </Button>
        }
        open={adding}
        onOpenChange={setAdding}
      >
        {first && (
          <FilterEditor
            columns={columns}
            column={first}
            onApply={(filter) => {
              setAdding(false);
              replace(null, filter);
            }}
          />
        )}
      </Popover>
    </>
  );
}
