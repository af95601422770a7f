import { Globe } from 'lucide-react';
import type { Row } from '../../../shared/table.ts';
import { showView } from '../../app/navigation.ts';
import { EmptyState } from '../../components/states.tsx';
import { ReportScreen } from '../../table/report-screen.tsx';
import { linksToDomain } from '../../table/row-links.ts';

const COLUMNS = ['url', 'link_url', 'link_text', 'link_kind', 'link_region', 'link_status', 'verdict'];
const empty = (
  <EmptyState title="No external links" icon={Globe}>
    No crawled page links to another site.
  </EmptyState>
);
const showLinks = (row: Row) => showView(linksToDomain(row));

export function Body() {
  return (
    <ReportScreen
      title="Links"
      tabs={[
        { report: 'links', label: 'Every link', columns: COLUMNS },
        { report: 'external-urls', label: 'External URLs', empty },
        { report: 'external-domains', label: 'External domains', empty, onOpen: showLinks },
      ]}
    />
  );
}
