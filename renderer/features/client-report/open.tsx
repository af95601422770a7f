import { FileText } from 'lucide-react';
import { openDialog } from '../../app/dialogs.ts';
import { Button } from '../../components/button.tsx';
import { ReportDialog } from './report-dialog.tsx';

export const openClientReport = () => openDialog((close) => <ReportDialog onClose={close} />);

export function ClientReportButton({ onOpen }: { onOpen?(): void }) {
  function open() {
    onOpen?.();
    openClientReport();
  }
  return (
    <Button icon={FileText} onClick={open}>
      Client report…
    </Button>
  );
}
