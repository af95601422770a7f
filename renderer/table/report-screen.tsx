import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { MOD_KEY } from '../app/format.ts';
import { Button } from '../components/button.tsx';
import { ScreenHeader } from '../components/layout.tsx';
import { Segmented } from '../components/tabs.tsx';
import { openExport } from '../export/open-export.tsx';
import { DataTable, type DataTableProps } from './data-table.tsx';
import { is } from './row-links.ts';
import { useScreenView } from './use-screen-view.ts';

export function ExportButton() {
  return (
    <Button icon={Download} title={`Export (${MOD_KEY}E)`} onClick={() => openExport()}>
      Export…
    </Button>
  );
}

export interface ReportTab extends Omit<DataTableProps, 'view' | 'onViewChange'> {
  report: string;
  /** One-click filters on one column, shown in the header after "All". */
  slices?: { column: string; labels: Record<string, string> };
}

/** A whole screen around one table, or a few that are switched in its header. */
export function ReportScreen({
  title,
  tabs,
  actions,
  above,
}: {
  title: string;
  tabs: [ReportTab, ...ReportTab[]];
  actions?: ReactNode;
  /** Between the header and the table. */
  above?: ReactNode;
}) {
  const { view, setView, remembered } = useScreenView(tabs[0].report, { report: tabs[0].report });
  const { report, slices, ...table } = tabs.find((tab) => tab.report === view.report) ?? tabs[0];
  const slice = view.filters?.find(
    ({ column, operator, value }) =>
      column === slices?.column && operator === 'is' && String(value) in slices.labels,
  );
  const others = view.filters?.filter((filter) => filter !== slice) ?? [];
  return (
    <>
      <ScreenHeader
        title={title}
        actions={
          <>
            {actions}
            <ExportButton />
          </>
        }
      >
        {tabs.length > 1 && (
          <Segmented
            label="Table"
            value={report}
            options={tabs.map((tab) => ({ value: tab.report, label: tab.label }))}
            onChange={(chosen) => setView(remembered(chosen) ?? { report: chosen })}
          />
        )}
        {slices && (
          <Segmented
            label="Show"
            value={String(slice?.value ?? 'all')}
            options={Object.entries({ all: 'All', ...slices.labels }).map(([value, label]) => ({
              value,
              label,
            }))}
            onChange={(value) =>
              setView({ ...view, filters: value === 'all' ? others : [is(slices.column, value), ...others] })
            }
          />
        )}
      </ScreenHeader>
      {above}
      <DataTable
        isImplied={(filter) =>
          filter.column === slice?.column && filter.operator === 'is' && filter.value === slice.value
        }
        {...table}
        view={view}
        onViewChange={setView}
      />
    </>
  );
}
