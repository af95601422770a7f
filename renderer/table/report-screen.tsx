import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { MOD_KEY } from '../app/format.ts';
import { Button } from '../components/button.tsx';
import { ScreenHeader } from '../components/layout.tsx';
import { Segmented } from '../components/tabs.tsx';
import { openExport } from '../export/open-export.tsx';
import { DataTable, type DataTableProps } from './data-table.tsx';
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
}

/** A whole screen around one table, or a few that are switched in its header. */
export function ReportScreen({
  title,
  tabs,
  actions,
}: {
  title: string;
  tabs: [ReportTab, ...ReportTab[]];
  actions?: ReactNode;
}) {
  const { view, setView, remembered } = useScreenView(tabs[0].report, { report: tabs[0].report });
  const { report, ...table } = tabs.find((tab) => tab.report === view.report) ?? tabs[0];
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
      </ScreenHeader>
      <DataTable {...table} view={view} onViewChange={setView} />
    </>
  );
}
