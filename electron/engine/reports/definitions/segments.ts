import { SEVERITIES } from '../../../../shared/audit/check-ids.ts';
import { capitalised } from '../../../../shared/words.ts';
import { checksInSegment, segmentSizes } from '../../analysis/segment-counts.ts';
import { integer, type Report, text } from '../../query/definition.ts';
import { tableQuery } from '../../query/table-report.ts';
import type { StoredCheck } from '../../store/audit-checks.ts';
import { storedChecks } from '../../store/audit-checks.ts';
import type { StoredCrawl } from '../../store/stored-crawl.ts';

const count = (key: string, label: string, description: string) =>
  integer(key, label, `g.value ->> '${key}'`, description);

const columns = [
  text(
    'segment',
    'Segment',
    "g.value ->> 'segment'",
    'Its name: your own, or that of a template or a role.',
    { searched: true },
  ),
  count('urls', 'URLs', 'Its internal URLs.'),
  count('pages', 'Pages', 'Those that are HTML pages whose links were read.'),
  count('indexable', 'Indexable', 'Those of its pages that are indexable.'),
  count(
    'findings',
    'Findings',
    'Its unmarked findings, each fault once. A link’s finding counts in each segment that has the link.',
  ),
  ...SEVERITIES.map((severity) =>
    count(severity, capitalised(severity), `Those of severity \`${severity}\`.`),
  ),
];

function rowsOf(scope: StoredCrawl) {
  const checks = storedChecks(scope.db, scope.crawlId);
  return segmentSizes(scope).map((size) => {
    const own = checksInSegment(scope, checks, size.segment);
    const faults = (some: StoredCheck[]) =>
      some.reduce((sum, { unmarked, repeats }) => sum + unmarked - repeats, 0);
    const bySeverity = SEVERITIES.map((wanted) => [
      wanted,
      faults(own.filter(({ severity }) => severity === wanted)),
    ]);
    return { ...size, findings: faults(own), ...Object.fromEntries(bySeverity) };
  });
}

export const report: Report = {
  name: 'segments',
  label: 'Segments',
  rowIs: 'segment, with its findings',
  fixedColumns: columns,
  columns: () => columns,
  query(scope, view) {
    const from = { text: 'json_each(?) g', params: [JSON.stringify(rowsOf(scope))] };
    return tableQuery(scope, { from, where: '1', key: 'g.key' }, columns, view);
  },
};
