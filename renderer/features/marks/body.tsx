import { BookmarkCheck } from 'lucide-react';
import { EmptyState } from '../../components/states.tsx';
import { ReportScreen } from '../../table/report-screen.tsx';
import { MARK_LABELS } from './marking.ts';

export function Body() {
  const empty = (
    <EmptyState title="Nothing is marked" icon={BookmarkCheck}>
      Right-click a finding or a broken link to accept it or call it a false alarm. It then stays out of the
      fix list and the score, in later crawls too.
    </EmptyState>
  );
  const slices = { column: 'status', labels: MARK_LABELS };
  return <ReportScreen title="Marks" tabs={[{ report: 'marks', label: 'Marks', empty, slices }]} />;
}
