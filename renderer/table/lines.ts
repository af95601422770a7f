import type { Row, View } from '../../shared/table.ts';
import type { Entry } from './row-loader.ts';

export interface Children {
  view: View;
  entries: Entry[];
  count: number;
}

/** One line of the table. `index` is the position in the view of the row, or of the group that it is under. */
export type Line = { index: number } & (
  | { kind: 'row' | 'child'; key: string; row: Row; report: string }
  | { kind: 'more'; key: string; children: Children }
  | { kind: 'loading'; key: null }
);

/** Maps between the rows of a view and the lines on screen, which open groups add to. */
export function layOut(
  report: string,
  count: number,
  entries: ReadonlyMap<number, Entry>,
  open: ReadonlyMap<string, Children>,
) {
  const groups: { index: number; under: Line[] }[] = [];
  const positions = new Map<string, number>();
  let added = 0;
  for (const [index, { key }] of [...entries].sort(([a], [b]) => a - b)) {
    positions.set(key, index + added);
    const children = open.get(key);
    if (!children) continue;
    const under = children.entries.map(
      (child): Line => ({
        kind: 'child',
        index,
        key: `${key}\n${child.key}`,
        row: child.row,
        report: children.view.report,
      }),
    );
    if (children.count > under.length) under.push({ kind: 'more', index, key: `${key}\n`, children });
    for (const line of under) positions.set(line.key ?? '', index + ++added);
    groups.push({ index, under });
  }

  function at(position: number): Line {
    let index = position;
    for (const group of groups) {
      if (index <= group.index) break;
      const child = group.under[index - group.index - 1];
      if (child) return child;
      index -= group.under.length;
    }
    const entry = entries.get(index);
    return entry ? { kind: 'row', index, report, ...entry } : { kind: 'loading', index, key: null };
  }

  return {
    count: count + added,
    at,
    positionOf: (key: string | null) => (key === null ? undefined : positions.get(key)),
  };
}
