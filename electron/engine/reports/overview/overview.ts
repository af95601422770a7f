import type { Bar, Overview } from '../../../../shared/api/overview.ts';
import { type Filter, inSegment, is } from '../../../../shared/table.ts';
import { REASONS } from '../../../../shared/verdict.ts';
import { pagesTable } from '../../analysis/pages-table.ts';
import type { TableDefinition } from '../../query/table-report.ts';
import { markedLinks } from '../../store/marked-links.ts';
import { whyOrphansNotChecked } from '../../store/orphans.ts';
import { sql } from '../../store/sqlite.ts';
import type { StoredCrawl } from '../../store/stored-crawl.ts';
import { externalTable } from '../definitions/external-urls.ts';
import { figure, readRows } from '../read.ts';
import { DEPTH_SLICES, RESPONSE_SLICES, type Slice, statusSlices, typeSlices } from './charts.ts';
import { countEach, valuesOf } from './count-views.ts';

const TOP_DOMAINS = 10;

const figures =
  ({ db, crawlId }: StoredCrawl, segment?: string) =>
  (report: string, ...filters: Filter[]) =>
    figure(db, crawlId, inSegment(filters.length > 0 ? { report, filters } : { report }, segment));

/** Counts the slices in one scan, and returns a function that gives the bar of any of them. */
function countSlices(scope: StoredCrawl, table: TableDefinition, slices: Slice[], segment?: string) {
  const counts = countEach(
    scope,
    table,
    slices.map(({ filters }) => filters),
    segment,
  );
  return (slice: Slice): Bar => ({
    label: slice.label,
    count: counts[slices.indexOf(slice)] ?? 0,
    view: { report: table.name, filters: slice.filters },
    ...(slice.verdict && { verdict: slice.verdict }),
  });
}

function skipSlices(scope: StoredCrawl, table: TableDefinition) {
  const seen = valuesOf(scope, table, 'outcome_reason');
  return Object.entries(REASONS)
    .filter(([reason]) => seen.includes(reason))
    .map(([reason, words]) => ({
      ...words,
      filters: [is('outcome_reason', reason), is('outcome', 'skipped')],
    }));
}

const filled = ({ count }: Bar) => count > 0;
const largestFirst = (a: Bar, b: Bar) => b.count - a.count;

/** The figures as they are without any mark, which can therefore be stored with the analysis. */
type CrawlFigures = Omit<Overview, 'targets'>;

function countFigures(scope: StoredCrawl, segment?: string): CrawlFigures {
  const of = figures(scope, segment);
  const flag = (key: string): Slice => ({ label: key, filters: [is(key, true)] });
  const [crawled, orphan] = [flag('crawled'), flag('orphan')];
  // A page that was only checked can be indexable too, but is not among the pages beside which this figure stands.
  const indexable = { label: 'indexable', filters: [is('crawled', true), is('indexable', true)] };
  const statuses = statusSlices(valuesOf(scope, pagesTable, 'status_code'));
  const types = typeSlices(valuesOf(scope, pagesTable, 'content_type'));
  const skipped = skipSlices(scope, pagesTable);
  const skippedOutside = skipSlices(scope, externalTable);
  const groups = [[crawled, indexable, orphan], statuses, types, skipped, DEPTH_SLICES, RESPONSE_SLICES];
  const bar = countSlices(scope, pagesTable, groups.flat(), segment);
  const outsideBar = countSlices(scope, externalTable, skippedOutside, segment);
  const total = (slice: Slice) => ({ count: bar(slice).count, view: bar(slice).view });

  // A count of one segment's links to a domain or with a verdict needs a pass over every link, so only the site has them.
  const domains = segment
    ? []
    : readRows(scope.db, scope.crawlId, { report: 'external-domains' }, 0, TOP_DOMAINS).rows;
  const links = (verdict: string) => of('links', is('verdict', verdict));
  const ofSite = segment ? storedFigures(scope) : null;

  return {
    totals: {
      pages: total(crawled),
      internalUrls: of('pages'),
      externalUrls: of('external-urls'),
      indexable: total(indexable),
      orphans: total(orphan),
      redirects: of('redirects'),
      links: of('links'),
    },
    orphansNotChecked: ofSite
      ? ofSite.orphansNotChecked
      : (whyOrphansNotChecked(scope.db, scope.crawlId) ?? undefined),
    links: segment
      ? undefined
      : {
          broken: links('broken'),
          suspect: links('suspect'),
          unverified: links('unverified'),
          skipped: links('skipped'),
          ok: links('ok'),
        },
    notCovered: [
      ...skipped.map((slice) => ({ ...bar(slice), sentence: slice.sentence, internal: true })),
      ...skippedOutside.map((slice) => ({ ...outsideBar(slice), sentence: slice.sentence, internal: false })),
    ]
      .filter(filled)
      .sort((a, b) => Number(b.internal) - Number(a.internal) || largestFirst(a, b)),
    statusCodes: statuses.map(bar).filter(filled),
    depth: DEPTH_SLICES.map(bar).filter(filled),
    responseTimes: RESPONSE_SLICES.map(bar),
    contentTypes: types.map(bar).sort(largestFirst),
    externalDomains: domains
      .map(({ domain }) => ({
        label: String(domain),
        ...of('links', is('link_domain', String(domain)), is('link_type', 'external')),
      }))
      .filter(filled),
  };
}

function storedFigures({ db, crawlId }: StoredCrawl): CrawlFigures | null {
  const stored = sql<string>(
    db,
    `SELECT figures FROM crawl_overviews o JOIN crawls c ON c.id = o.crawl_id
     WHERE c.id = ? AND c.analysed AND c.analysis_turn = o.analysis_turn`,
  );
  return JSON.parse(stored.pluck().get(crawlId) ?? 'null');
}

/** Keeps the figures of a crawl whose analysis is up to date, until its next answer or analysis. */
export function storeOverview(scope: StoredCrawl): void {
  const { db, crawlId } = scope;
  const turnOf = sql<number>(db, 'SELECT analysis_turn FROM crawls WHERE id = ? AND analysed').pluck();
  const counted = db.transaction(() => {
    const turn = turnOf.get(crawlId);
    if (turn === undefined || storedFigures(scope)) return null;
    return { crawlId, turn, figures: JSON.stringify(countFigures(scope)) };
  })();
  if (!counted) return;
  sql(
    db,
    `INSERT OR REPLACE INTO crawl_overviews
     SELECT id, analysis_turn, @figures FROM crawls WHERE id = @crawlId AND analysis_turn = @turn`,
  ).run(counted);
}

export function overview(scope: StoredCrawl, segment?: string): Overview {
  const of = figures(scope, segment);
  const targets = (verdict: string) => of('broken-targets', is('verdict', verdict));
  const counted = (segment ? null : storedFigures(scope)) ?? countFigures(scope, segment);
  for (const [verdict, marked] of markedLinks(scope.db, scope.crawlId)) {
    const view = { report: 'broken-links', filters: [is('verdict', verdict)] };
    if (counted.links) counted.links[verdict] = { count: counted.links[verdict].count - marked, view };
  }
  return {
    ...counted,
    targets: { broken: targets('broken'), suspect: targets('suspect'), unverified: targets('unverified') },
  };
}
