import { Download } from 'lucide-react';
import type { View } from '../../shared/table.ts';
import { openDialog } from '../app/dialogs.ts';
import { MOD_KEY } from '../app/format.ts';
import { createStore } from '../app/store.ts';
import { Button } from '../components/button.tsx';
import { ExportDialog, type ExportSource } from './export-dialog.tsx';

export type { ExportSource };

export const tableOnShow = createStore<ExportSource | null>(null);

const BROKEN_LINKS: View = { report: 'broken-links' };

/** Offers the table on show, or else the broken links. */
export function openExport(source: ExportSource = tableOnShow.get() ?? { view: BROKEN_LINKS }) {
  openDialog((close) => <ExportDialog source={source} onClose={close} />);
}

export function ExportButton({ source }: { source?: ExportSource }) {
  return (
    <Button icon={Download} title={`Export (${MOD_KEY}E)`} onClick={() => openExport(source)}>
      Export…
    </Button>
  );
}
