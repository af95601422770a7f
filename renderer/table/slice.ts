import type { Filter, View } from '../../shared/table.ts';
import { is } from '../../shared/table.ts';

/** A column whose values a screen offers as one-click choices, in place of a filter's chip. */
export function sliceBy<Value extends string>(column: string, values: readonly Value[]) {
  const choiceIn = (filter: Filter) =>
    filter.column === column && filter.operator === 'is'
      ? values.find((value) => value === filter.value)
      : undefined;
  return {
    isImplied: (filter: Filter) => choiceIn(filter) !== undefined,
    chosenIn: (view: View): Value | 'all' => view.filters?.map(choiceIn).find(Boolean) ?? 'all',
    only(view: View, value: Value | 'all'): View {
      const others = view.filters?.filter((filter) => !choiceIn(filter)) ?? [];
      return { ...view, filters: value === 'all' ? others : [is(column, value), ...others] };
    },
  };
}
