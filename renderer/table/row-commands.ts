import { Copy, Download, PanelBottom } from 'lucide-react';
import type { ColumnInfo } from '../../shared/table.ts';
import { copyText } from '../app/files.ts';
import { formatCount, MOD_KEY, plural } from '../app/format.ts';
import { type ActionTarget, actionsFor } from '../app/registry.ts';
import { toast, toastError } from '../app/toasts.ts';
import type { MenuEntry } from '../components/menu.tsx';
import { subjectOf } from './row-links.ts';
import { spreadsheetText } from './spreadsheet-text.ts';
import type { Picked, Selection } from './use-selection.ts';

function targetOf(crawlId: number, rows: Picked[], current = rows[0]): ActionTarget | null {
  const subject = current && subjectOf(current.report, current.row);
  const urls = new Set(rows.flatMap(({ report, row }) => subjectOf(report, row)?.url ?? []));
  return subject ? { crawlId, url: subject.url, urls: [...urls], from: subject.from, rows } : null;
}

interface Context {
  crawlId: number;
  report: string;
  selection: Selection;
  /** The row under the cursor. */
  current: Picked | undefined;
  columns: ColumnInfo[];
  onOpen(row: Picked): void;
  onExport(): void;
}

/** What can be done with the selected rows, from the keyboard, the toolbar or a right-click. */
export function rowCommands({ crawlId, report, selection, current, columns, onOpen, onExport }: Context) {
  async function withRows(use: (rows: Picked[]) => unknown) {
    try {
      const rows = await selection.rows();
      if (rows.length < selection.size)
        toast(`Only the first ${formatCount(rows.length)} rows are taken. An export has them all.`);
      if (rows.length > 0) await use(rows);
    } catch (error) {
      toastError(error);
    }
  }

  const copy = () =>
    withRows((rows) => {
      const own = rows[0]?.report === report;
      const keys = own ? columns.map(({ key }) => key) : Object.keys(rows[0]?.row ?? {});
      const heading = rows.length > 1 ? [own ? columns.map(({ label }) => label) : keys] : [];
      const cells = rows.map(({ row }) => keys.map((key) => row[key]));
      copyText(spreadsheetText([...heading, ...cells]), `Copied ${plural(rows.length, 'row')}`);
    });

  function actions() {
    const known = targetOf(crawlId, selection.known, current);
    return (known ? actionsFor(known) : []).map((action) => ({
      ...action,
      run: () =>
        withRows((rows) => {
          const target = targetOf(crawlId, rows, current);
          return target && action.run(target);
        }),
    }));
  }

  const menu = (): MenuEntry[] => [
    current !== undefined && {
      label: 'Inspect',
      icon: PanelBottom,
      hint: 'Enter',
      run: () => onOpen(current),
    },
    ...actions(),
    'separator',
    { label: `Copy ${plural(selection.size, 'row')}`, icon: Copy, hint: `${MOD_KEY}C`, run: copy },
    { label: 'Export…', icon: Download, hint: `${MOD_KEY}E`, run: onExport },
  ];

  return { copy, actions, menu };
}
