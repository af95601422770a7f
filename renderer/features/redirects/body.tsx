import { CornerUpRight } from 'lucide-react';
import { EmptyState } from '../../components/states.tsx';
import { ReportScreen } from '../../table/report-screen.tsx';

const COLUMNS = ['status_code', 'url', 'hops', 'final_url', 'final_status', 'verdict', 'reason'];
const empty = (
  <EmptyState title="No redirects" icon={CornerUpRight} tone="green">
    Every URL that was checked answered for itself.
  </EmptyState>
);

export function Body() {
  return (
    <ReportScreen
      title="Redirects"
      tabs={[{ report: 'redirects', label: 'Redirects', columns: COLUMNS, empty }]}
    />
  );
}
