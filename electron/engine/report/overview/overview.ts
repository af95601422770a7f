import type { Bar, Overview, SidebarCounts } from '../../../../shared/api/overview.ts';
import type { Filter } from '../../../../shared/table.ts';
import { REASONS } from '../../../../shared/verdict.ts';
import type { Scope } from '../definition.ts';
import { isIndexed } from '../query/index-names.ts';
import { figure, readRows } from '../read.ts';
import { externalTable } from '../reports/external-urls.ts';
import { pagesTable } from '../reports/pages.ts';
import type { TableDefinition } from '../table-report.ts';
import { DEPTH_SLICES, is, RESPONSE_SLICES, type Slice, statusSlices, typeSlices } from './charts.ts';
import { countEach, valuesOf } from './count-views.ts';

const TOP_DOMAINS = 10;

const figures =
  ({ db, crawlId }: Scope) =>
  (report: string, ...filters: Filter[]) =>
    figure(db, crawlId, filters.length > 0 ? { report, filters } : { report });

/** Counts groups of slices together, and answers a function that gives one group's bars. */
function countSlices(scope: Scope, table: TableDefinition, groups: Slice[][]) {
  const slices = groups.flat();
  const counts = countEach(
    scope,
    table,
    slices.map(({ filters }) => filters),
  );
  return (slice: Slice): Bar => ({
    label: slice.label,
    count: counts[slices.indexOf(slice)] ?? 0,
    view: { report: table.name, filters: slice.filters },
    ...(slice.verdict && { verdict: slice.verdict }),
  });
}

function skipSlices(scope: Scope, table: TableDefinition, indexed: boolean) {
  const seen = valuesOf(scope, table, 'outcome_reason', indexed);
  return Object.entries(REASONS)
    .filter(([reason]) => seen.includes(reason))
    .map(([reason, words]) => ({
      ...words,
      filters: [is('outcome_reason', reason), is('outcome', 'skipped')],
    }));
}

const filled = ({ count }: Bar) => count > 0;
const largestFirst = (a: Bar, b: Bar) => b.count - a.count;

export function overview(scope: Scope): Overview {
  const of = figures(scope);
  const indexed = isIndexed(scope);
  const flag = (key: string): Slice => ({ label: key, filters: [is(key, true)] });
  const [crawled, indexable, orphan] = [flag('crawled'), flag('indexable'), flag('orphan')];
  const statuses = statusSlices(valuesOf(scope, pagesTable, 'status_code', indexed));
  const types = typeSlices(valuesOf(scope, pagesTable, 'content_type', indexed));
  const skipped = skipSlices(scope, pagesTable, indexed);
  const skippedOutside = skipSlices(scope, externalTable, indexed);
  const groups = [[crawled, indexable, orphan], statuses, types, skipped, DEPTH_SLICES, RESPONSE_SLICES];
  const bar = countSlices(scope, pagesTable, groups);
  const outsideBar = countSlices(scope, externalTable, [skippedOutside]);
  const total = (slice: Slice) => ({ count: bar(slice).count, view: bar(slice).view });
  const links = (verdict: string) => of('links', is('verdict', verdict));
  const targets = (verdict: string) => of('broken-targets', is('verdict', verdict));
  const domains = readRows(scope.db, scope.crawlId, { report: 'external-domains' }, 0, TOP_DOMAINS).rows;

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
    links: {
      broken: links('broken'),
      suspect: links('suspect'),
      unverified: links('unverified'),
      skipped: links('skipped'),
      ok: links('ok'),
    },
    targets: { broken: targets('broken'), suspect: targets('suspect'), unverified: targets('unverified') },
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
    externalDomains: domains.map(({ domain }) => ({
      label: String(domain),
      ...of('links', is('link_domain', String(domain)), is('link_type', 'external')),
    })),
  };
}

export function sidebarCounts(scope: Scope): SidebarCounts {
  const of = figures(scope);
  return {
    brokenLinks: of('broken-targets', is('verdict', 'broken')),
    pages: of('pages'),
    links: of('links'),
    redirects: of('redirects'),
    sitemaps: of('sitemaps'),
  };
}
