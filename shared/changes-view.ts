import type { ChangeKind, Comparison } from './api/history.ts';
import { type Filter, is, type View } from './table.ts';

/** These filters of `changes` name no column: they choose what the crawl is compared with. */
export const choosesBaseline = ({ column }: Filter) => column === 'against' || column === 'host_map';

/** The rows of a comparison, or those of one kind, as a view of its later crawl. */
export function changesView(
  { before, origins }: Pick<Comparison, 'before' | 'origins'>,
  kind?: ChangeKind,
): View {
  return {
    report: 'changes',
    filters: [
      is('against', before),
      ...origins.map((pair) => is('host_map', pair.join('='))),
      ...(kind ? [is('change', kind)] : []),
    ],
  };
}
