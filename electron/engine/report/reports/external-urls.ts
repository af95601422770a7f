import { hide, occurrencesOf, urlColumns, verdictColumns } from '../common-columns.ts';
import { integer } from '../definition.ts';
import { type TableDefinition, tableReport } from '../table-report.ts';

const u = urlColumns('u');

export const externalTable = {
  name: 'external-urls',
  label: 'External URLs',
  rowIs: 'external URL',
  from: 'crawl_urls u',
  where: 'likely(u.crawl_id = @crawl) AND likely(u.internal = 0)',
  key: 'u.url_id',
  columns: [
    u.url,
    u.domain,
    hide(u.outcome),
    u.status,
    ...verdictColumns('u'),
    integer('links', 'Links', occurrencesOf('u'), 'Link occurrences that point at it.'),
    u.finalUrl,
    hide(u.contentType),
    u.responseMs,
    u.outcomeReason,
    u.outcomeDetail,
  ],
} satisfies TableDefinition;

export const report = tableReport(externalTable);
