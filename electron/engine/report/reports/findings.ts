import { CHECK_IDS_BY_CATEGORY, SEVERITIES } from '../../../../shared/audit/check-ids.ts';
import { OWN_CATEGORY } from '../../../../shared/audit/own-checks.ts';
import { FINDING_STATUSES } from '../../../../shared/marks.ts';
import type { Filter } from '../../../../shared/table.ts';
import { URL_SLOTS } from '../../store/schema/audit.ts';
import { sql } from '../../store/sqlite.ts';
import { urlOf } from '../common-columns.ts';
import { boolean, integer, type Report, type Scope, text } from '../definition.ts';
import { withLastingKeys } from '../finding-keys.ts';
import { tableQuery } from '../table-report.ts';

const URL_ID = `f.id % ${URL_SLOTS}`;
const ofCheck = (column: string) => `(SELECT ${column} FROM audit_checks WHERE id = f.id / ${URL_SLOTS})`;

const columns = [
  text('check', 'Check', ofCheck('check_id'), 'The id of the check.', { searched: true }),
  text('severity', 'Severity', ofCheck('severity'), 'The check’s severity.', {
    display: 'severity',
    choices: SEVERITIES,
    sortSql: 'f.id',
  }),
  text(
    'url',
    'URL',
    `coalesce(f.other_url, ${urlOf(URL_ID)})`,
    'The page with the fault; for a dead or redirected link, what it links.',
    {
      display: 'url',
      searched: true,
    },
  ),
  text('detail', 'Detail', 'f.detail', 'What was found there.', { searched: true }),
  text('status', 'Status', 'f.status', '`open`; `regression` when it had been fixed before; or its mark.', {
    choices: FINDING_STATUSES,
  }),
  text('note', 'Note', 'f.note', 'The note of its mark.', { hidden: true }),
  boolean(
    'marked',
    'Marked',
    "f.status NOT IN ('open', 'regression')",
    'Whether a mark keeps it out of the fix list, the score and exit codes.',
    { hidden: true },
  ),
  text('finding', 'Finding', ofCheck('title'), 'The fault in plain words.', { hidden: true }),
  text('category', 'Category', ofCheck('category'), 'The check’s group.', {
    choices: [...Object.keys(CHECK_IDS_BY_CATEGORY), OWN_CATEGORY],
    hidden: true,
  }),
  integer(
    'pages_affected',
    'Pages affected',
    'f.pages',
    '1 for a page’s own fault, else the pages that link it or share its host.',
    { hidden: true },
  ),
];

interface CheckRow {
  slot: number;
  check: string;
  severity: string;
  findings: number;
  marked: number;
}

const checksOf = ({ db, crawlId }: Scope) =>
  sql<CheckRow>(
    db,
    `SELECT c.id AS slot, check_id AS "check", severity, findings, marked FROM audits a JOIN audit_checks c ON c.audit_id = a.id
     WHERE a.crawl_id = ? AND a.current = 1 ORDER BY c.id`,
  ).all(crawlId);

/** A filter on one check or one severity chooses a single range of ids, whose count is stored. */
const choosesRange = ({ column, operator, value }: Filter) =>
  operator === 'is' && typeof value === 'string' && (column === 'check' || column === 'severity');

const leavesOutMarked = ({ column, operator, value }: Filter) =>
  column === 'marked' && operator === 'is' && value === false;

export const report: Report = {
  name: 'findings',
  label: 'Findings',
  rowIs: 'check and URL',
  fixedColumns: columns,
  columns: () => columns,
  query(scope, view) {
    const ranges = view.filters?.filter(choosesRange) ?? [];
    const filters = view.filters?.filter((filter) => !choosesRange(filter)) ?? [];
    const checks = checksOf(scope).filter((row) =>
      ranges.every(({ column, value }) => value === (column === 'check' ? row.check : row.severity)),
    );
    const [first = 0, last = -1] = [checks[0]?.slot, checks.at(-1)?.slot];
    const table = {
      from: 'findings f',
      where: `f.id >= ${first * URL_SLOTS} AND f.id < ${(last + 1) * URL_SLOTS}`,
      key: 'f.id',
    };
    const query = withLastingKeys(tableQuery(scope, table, columns, { ...view, filters }), checks);
    if (!filters.every(leavesOutMarked) || view.search?.trim()) return query;
    const count = checks.reduce(
      (sum, { findings, marked }) => sum + findings + (filters.length > 0 ? 0 : marked),
      0,
    );
    return { ...query, count: () => count };
  },
};
