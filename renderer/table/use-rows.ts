import { useEffect, useMemo, useRef, useState } from 'react';
import { childView, type View } from '../../shared/table.ts';
import { api } from '../app/api.ts';
import { dataRevision } from '../app/queries.ts';
import { useStore } from '../app/store.ts';
import { toastError } from '../app/toasts.ts';
import { type Children, layOut } from './lines.ts';
import { type Entry, RowLoader } from './row-loader.ts';

const CHILDREN_SHOWN = 25;
const NONE: ReadonlyMap<string, Children> = new Map();

async function loadChildren(crawlId: number, view: View): Promise<Children> {
  const range = { crawlId, view, offset: 0, limit: CHILDREN_SHOWN };
  const [count, page] = await Promise.all([
    api
      .call('table.count', { crawlId, view })
      .then((quick) => quick ?? api.call('table.scanCount', { crawlId, view })),
    api.call('table.rows', range).then((quick) => quick ?? api.call('table.scanRows', range)),
  ]);
  return {
    view,
    count,
    entries: page.rows.map((row, index) => ({ row, key: page.keys[index] ?? `${index}` })),
  };
}

export type Rows = ReturnType<typeof useRows>;

/** The rows of a view, kept fresh, with the groups that the user opened. `view` must keep its identity. */
export function useRows(crawlId: number, view: View) {
  const [loader] = useState(() => new RowLoader(crawlId, view));
  const loaded = useStore(loader.store);
  const [opened, setOpened] = useState({ view, groups: NONE });
  const groups = opened.view === loaded.view ? opened.groups : NONE;
  const latestGroups = useRef(groups);
  latestGroups.current = groups;

  useEffect(() => {
    loader.load(view);
    const unsubscribe = dataRevision.subscribe(() => {
      loader.refresh();
      for (const [key, group] of latestGroups.current) {
        loadChildren(crawlId, group.view).then(
          (fresh) =>
            setOpened((now) =>
              now.groups.has(key) && now.view === view
                ? { view, groups: new Map(now.groups).set(key, fresh) }
                : now,
            ),
          // The rows on show stay, and the table's own refresh reports the failure.
          () => {},
        );
      }
    });
    return () => {
      unsubscribe();
      loader.stop();
    };
  }, [loader, crawlId, view]);

  async function toggle({ key, row }: Entry) {
    const under = childView(view, row);
    const children = groups.has(key) || !under ? null : await loadChildren(crawlId, under).catch(toastError);
    setOpened((now) => {
      const next = new Map(now.view === view ? now.groups : NONE);
      if (children) next.set(key, children);
      else next.delete(key);
      return { view, groups: next };
    });
  }

  const { count, entries } = loaded;
  const lines = useMemo(
    () => layOut(view.report, count ?? entries.size, entries, groups),
    [view.report, count, entries, groups],
  );
  return {
    ...loaded,
    loader,
    lines,
    toggle,
    isOpen: (key: string) => groups.has(key),
    pending: loaded.view !== view,
  };
}
