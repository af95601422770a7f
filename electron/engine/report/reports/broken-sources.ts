import { narrowsOccurrences, type View } from '../../../../shared/table.ts';
import { urlColumns } from '../common-columns.ts';
import { type Column, integer, type Query, type Report, type Scope } from '../definition.ts';
import { brokenLinkColumns, PROBLEM_VERDICTS, sourceColumns } from '../links/columns.ts';
import { HAS_PROBLEMS, problemCount, splitConditions } from '../links/conditions.ts';
import { ALL_BLOCKS, distinctLinks, IS_SOURCE } from '../links/joins.ts';
import { compose } from '../query/sql.ts';
import { type Table, tableQuery } from '../table-report.ts';

const total = (verdicts: readonly string[]) => problemCount([...verdicts]);

function columnsOf(countOf: (verdicts: readonly string[]) => string): Column[] {
  return [
    sourceColumns.url,
    { ...sourceColumns.title, hidden: false, searched: true },
    integer('occurrences', 'Links', countOf(PROBLEM_VERDICTS), 'Its broken, suspect and unverified links.'),
    integer('broken', 'Broken', countOf(['broken']), 'Its broken links.'),
    integer('suspect', 'Suspect', countOf(['suspect']), 'Its suspect links.'),
    integer('unverified', 'Unverified', countOf(['unverified']), 'Its unverified links.'),
    urlColumns('s').depth,
    sourceColumns.status,
    sourceColumns.domain,
  ];
}

/** The pages with a link that passes the view's filters on links, and the SQL that counts those links. */
function narrowed(scope: Scope, view: View): { table: Omit<Table, 'key'>; countOf: typeof total } {
  const filters = view.filters?.filter(narrowsOccurrences);
  const conditions = splitConditions(scope, brokenLinkColumns, { report: view.report, filters }, true);
  const { verdicts } = conditions;
  if (verdicts) {
    return {
      table: { from: 'crawl_urls s', where: `${IS_SOURCE} AND ${HAS_PROBLEMS} AND ${total(verdicts)} > 0` },
      countOf: (wanted) => total(wanted.filter((verdict) => verdicts.includes(verdict))),
    };
  }
  const sums = (value: (verdict: string) => string) =>
    PROBLEM_VERDICTS.map((verdict) => `sum(${value(verdict)}) AS ${verdict}_links`).join(', ');
  const perBlock = compose`SELECT l.block_id, ${sums((verdict) => `t.verdict = '${verdict}'`)}
    ${distinctLinks(conditions, ALL_BLOCKS, false)} GROUP BY l.block_id`;
  const from = compose`(SELECT db.document_id, ${sums((verdict) => `n.${verdict}_links`)} FROM (${perBlock}) n
      CROSS JOIN document_blocks db ON db.block_id = n.block_id WHERE step(db.document_id) GROUP BY db.document_id) c
    CROSS JOIN crawl_urls s INDEXED BY crawl_urls_by_document ON s.document_id = c.document_id`;
  return {
    table: { from, where: 's.crawl_id = @crawl AND s.crawled = 1', costly: true },
    countOf: (wanted) => `(${wanted.map((verdict) => `c.${verdict}_links`).join(' + ')})`,
  };
}

function query(scope: Scope, view: View): Query {
  const { table, countOf } = narrowed(scope, view);
  const known = columnsOf(countOf);
  const inner = tableQuery(
    scope,
    { ...table, key: 's.url_id', order: [{ sql: countOf(PROBLEM_VERDICTS), descending: true }] },
    known,
    { ...view, filters: view.filters?.filter((filter) => !narrowsOccurrences(filter)) },
  );
  const own = (columns: Column[]) =>
    columns.flatMap(({ key }) => known.filter((column) => column.key === key));
  return {
    count: inner.count,
    rows: (columns, offset, limit) => inner.rows(own(columns), offset, limit),
    pick: (columns, keys) => inner.pick(own(columns), keys),
    stream: (columns) => inner.stream(own(columns)),
  };
}

const columns = columnsOf(total);

export const report: Report = {
  name: 'broken-sources',
  label: 'Broken links by page',
  rowIs: 'page with a link that is broken, suspect or unverified',
  fixedColumns: columns,
  columns: () => columns,
  query,
};
