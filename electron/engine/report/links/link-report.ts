import type { View } from '../../../../shared/table.ts';
import { verdictRank } from '../common-columns.ts';
import type { Column, Query, Report, Scope } from '../definition.ts';
import { crawlStamp } from '../query/cache.ts';
import { findColumn } from '../query/filters.ts';
import { type OrderTerm, pager } from '../query/sequence.ts';
import { sortTerms } from '../table-report.ts';
import type { Level, LinkColumn } from './columns.ts';
import { type Conditions, splitConditions } from './conditions.ts';
import { expander } from './expand.ts';
import { planLinks } from './plan.ts';

interface LinkDefinition extends Pick<Report, 'name' | 'label' | 'rowIs'> {
  columns: LinkColumn[];
  /** Only broken, suspect and unverified links. */
  problemsOnly: boolean;
}

/** The worst first, and among those the ones on most pages. */
export const WORST_FIRST: OrderTerm[] = [
  { sql: verdictRank('t'), descending: false },
  { sql: '-t.pages', descending: false },
];

/** An unsorted view takes the order that is cheapest for its filters. */
function defaultLevel({ source, link, target, search }: Conditions): Level {
  if (source) return 'source';
  if (target) return 'target';
  return link || search ? 'link' : 'source';
}

function linkQuery(scope: Scope, { columns: known, problemsOnly }: LinkDefinition, view: View): Query {
  const conditions = splitConditions(scope, known, view, problemsOnly);
  const sortLevel = view.sort ? findColumn(known, view.sort.column).level : defaultLevel(conditions);
  const defaultOrder = problemsOnly && sortLevel === 'target' ? WORST_FIRST : [];
  const order = view.sort ? sortTerms(known, view.sort) : defaultOrder;
  const { level, sequence } = planLinks(scope, conditions, sortLevel, order);
  const { count, spans, all } = pager(scope, crawlStamp(scope), sequence);
  const expand = (columns: Column[]) => {
    const chosen = columns.map(({ key }) => findColumn(known, key));
    return expander(scope, conditions, chosen);
  };
  return {
    count,
    rows(columns, offset, limit) {
      const rowsOf = expand(columns)[level];
      return spans(offset, limit).flatMap((span) => [...rowsOf(span)]);
    },
    pick: (columns, keys) => keys.flatMap(expand(columns).byKey),
    *stream(columns) {
      const rowsOf = expand(columns)[level];
      for (const span of all()) for (const { cells } of rowsOf(span)) yield cells;
    },
  };
}

export function linkReport(definition: LinkDefinition): Report {
  const { name, label, rowIs, columns } = definition;
  return {
    name,
    label,
    rowIs,
    fixedColumns: columns,
    columns: () => columns,
    query: (scope, view) => linkQuery(scope, definition, view),
  };
}
