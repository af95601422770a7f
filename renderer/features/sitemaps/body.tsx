import { ListTree } from 'lucide-react';
import type { Row } from '../../../shared/table.ts';
import { is } from '../../../shared/table.ts';
import { showView } from '../../app/navigation.ts';
import { EmptyState } from '../../components/states.tsx';
import { ReportScreen } from '../../table/report-screen.tsx';
import { textOf } from '../../table/row-links.ts';

const empty = (
  <EmptyState title="No sitemap was read" icon={ListTree}>
    Siteloupe reads the sitemaps that robots.txt names, or else /sitemap.xml, unless that is turned off in
    Settings. To use another one, crawl its address.
  </EmptyState>
);
const showEntries = (row: Row) =>
  showView({ report: 'sitemap-urls', filters: [is('sitemap', textOf(row, 'url') ?? '')] });

export function Body() {
  return (
    <ReportScreen
      title="Sitemaps"
      tabs={[
        { report: 'sitemaps', label: 'Files', empty, onOpen: showEntries },
        {
          report: 'sitemap-urls',
          label: 'Listed URLs',
          empty,
          columns: [
            'url',
            'status_code',
            'indexable',
            'indexability_reason',
            'depth',
            'orphan',
            'lastmod',
            'sitemap',
          ],
        },
      ]}
    />
  );
}
