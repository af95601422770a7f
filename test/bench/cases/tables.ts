import { equal, ok } from 'node:assert/strict';
import { overview, sidebarCounts } from '../../../electron/engine/report/overview/overview.ts';
import { ifQuick } from '../../../electron/engine/report/query/budget.ts';
import { countRows, listReports, readRows, reportColumns } from '../../../electron/engine/report/read.ts';
import { openDatabase } from '../../../electron/engine/store/database.ts';
import { crawlSummary } from '../../../electron/engine/store/summary.ts';
import type { View } from '../../../shared/table.ts';
import { type BenchCase, timed } from '../harness.ts';
import { largeProject } from '../large-project.ts';

const crawlId = 1;
const where = (report, column, operator, value?): View => ({
  report,
  filters: [{ column, operator, value }],
});
const sorted = (report, column): View => ({ report, sort: { column, descending: true } });
const nameOf = ({ report, sort, filters, search }: View) =>
  [report, sort?.column, filters?.[0].column, search].filter(Boolean).join(' ');

export const benchCase: BenchCase = {
  name: 'tables',
  title: 'opening, paging, sorting and filtering the generated site',
  async run(bench) {
    const { file } = await largeProject(bench, bench.pages);
    const large = bench.pages > 100_000;
    const [rowsMs, viewMs] = large ? [300, 300] : [100, 200];

    /** Each measurement has a connection of its own, so nothing is remembered from another. */
    async function measure(work) {
      const db = openDatabase(file);
      try {
        return await timed(() => work(db));
      } finally {
        db.close();
      }
    }

    /** Counts each view and reads 100 rows, `share` of the way down it. */
    async function slowest(label: string, views: View[], share: number, atMost?: number) {
      let worst = { ms: 0, name: '' };
      for (const view of views) {
        const { ms } = await measure((db) => {
          const count = countRows(db, crawlId, view);
          const offset = Math.max(0, Math.floor((count - 100) * share));
          equal(readRows(db, crawlId, view, offset, 100).rows.length, Math.min(count, 100));
        });
        if (ms > worst.ms) worst = { ms, name: nameOf(view) };
      }
      bench.figure(`${label} (${worst.name})`, worst.ms, 'ms', atMost ? { atMost } : undefined);
    }

    const opening = await timed(() =>
      measure((db) => [crawlSummary(db, crawlId), sidebarCounts({ db, crawlId })]),
    );
    bench.figure('opening the project', opening.ms, 'ms', { atMost: 1000 });
    bench.figure('the overview', (await measure((db) => overview({ db, crawlId }))).ms, 'ms', {
      atMost: viewMs,
    });

    const tables = listReports().flatMap(({ name }) => (name === 'documents' ? [] : [{ report: name }]));
    await slowest('first rows, slowest table', tables, 0, rowsMs);
    await slowest('last rows, slowest table', tables, 1, rowsMs);
    await slowest('middle rows, slowest table', tables, 0.5, rowsMs);

    const sortsOf = async (report) =>
      (await measure((db) => reportColumns(db, crawlId, report))).result
        .filter(({ hidden }) => !hidden)
        .map(({ key }) => sorted(report, key));
    for (const report of ['pages', 'findings', 'broken-targets', 'broken-links']) {
      await slowest('slowest sort', await sortsOf(report), 0, viewMs);
    }
    const [{ url }] = (await measure((db) => readRows(db, crawlId, { report: 'pages' }, 1, 1))).result.rows;
    const filters = [
      where('pages', 'status_code', 'at-least', 400),
      where('pages', 'indexable', 'is', false),
      where('pages', 'orphan', 'is', true),
      where('pages', 'title', 'empty'),
      where('pages', 'depth', 'is', 3),
      where('findings', 'severity', 'is', 'high'),
      ...['broken-links', 'broken-targets', 'broken-sources'].map((report) =>
        where(report, 'verdict', 'is', 'broken'),
      ),
      where('broken-links', 'link_type', 'is', 'internal'),
    ];
    await slowest('slowest filter', filters, 0, viewMs);
    const links = [
      ...['url', 'link_url', 'verdict'].map((column) => sorted('links', column)),
      where('links', 'url', 'is', url),
      where('links', 'link_target', 'is', url),
      where('links', 'verdict', 'is', 'ok'),
    ];
    await slowest('links by source, target or verdict', links, 0, viewMs);
    await slowest('searching', [{ report: 'pages', search: 'no such words' }], 0);

    const scan = where('links', 'link_text', 'contains', 'no such words');
    const refused = await measure((db) => ifQuick(db, () => countRows(db, crawlId, scan)));
    ok(refused.result === null || refused.result === 0);
    bench.figure('handing a scan of all links to its own thread', refused.ms, 'ms');
    await slowest('that scan', [scan], 0);
  },
};
