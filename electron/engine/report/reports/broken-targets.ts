import { hide, verdictColumns } from '../common-columns.ts';
import { type Column, integer, text } from '../definition.ts';
import { IS_PROBLEM, target, written } from '../links/columns.ts';
import { IS_TARGET, sourcesOfBlock } from '../links/joins.ts';
import { WORST_FIRST } from '../links/link-report.ts';
import { tableReport } from '../table-report.ts';

const typical = (column: Column): Column => ({
  ...column,
  sql: `(SELECT ${column.sql} FROM links l JOIN blocks b ON b.id = l.block_id WHERE l.id = t.main_link_id)`,
  sortSql: undefined,
  description: `${column.description} Taken from its most widely repeated link.`,
});

const example = `(SELECT s.url FROM links l ${sourcesOfBlock('l.block_id')} WHERE l.id = t.main_link_id LIMIT 1)`;

export const report = tableReport({
  name: 'broken-targets',
  label: 'Broken links by target',
  rowIs: 'linked address that is broken, suspect or unverified',
  from: 'crawl_targets t',
  where: `${IS_TARGET} AND ${IS_PROBLEM}`,
  key: 't.target_id',
  order: WORST_FIRST,
  columns: [
    target.url,
    ...verdictColumns('t'),
    target.status,
    target.pages,
    integer('occurrences', 'Links', 't.occurrences', 'Link occurrences that point at it.', { hidden: true }),
    typical(written.text),
    typical(written.region),
    hide(typical(written.kind)),
    hide(target.type),
    target.finalUrl,
    target.redirects,
    target.domain,
    text('example_url', 'Example page', example, 'One page that links to it.', {
      display: 'url',
      hidden: true,
    }),
  ],
});
