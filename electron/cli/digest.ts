import type { CrawlSummary } from '../../shared/crawl.ts';
import type { Filter, Row, View } from '../../shared/table.ts';
import { withoutFragment } from '../engine/crawl/site.ts';
import { countRows, iterateRows, readRows } from '../engine/report/read.ts';
import type { Db } from '../engine/store/sqlite.ts';

export type Trouble = 'broken' | 'suspect' | 'unverified';

/** A URL in trouble, and where it was found. */
export interface Target {
  url: string;
  reason: string;
  /** The reason as a sentence. */
  explanation: string;
  status: number | null;
  finalUrl: string | null;
  /** `links`, or for a URL that no page links, `start` or `sitemap`. */
  foundIn: 'links' | 'start' | 'sitemap';
  pagesAffected: number;
  sources: { url: string; text: string }[];
}

/** A crawl's summary with the lists that the command line prints. `--json` prints exactly this. */
export interface Digest extends CrawlSummary, Record<Trouble, { count: number; targets: Target[] }> {
  project: string | null;
  topPages: { url: string; title: string | null; pagerank: number }[];
}

export interface DigestLimits {
  targets: number;
  sources: number;
}

const TOP_PAGES = 5;

const is = (column: string, value: string | boolean): Filter => ({ column, operator: 'is', value });
const text = (cell: Row[string] | undefined) => (typeof cell === 'string' ? cell : null);
const number = (cell: Row[string] | undefined) => (typeof cell === 'number' ? cell : null);

function describe(row: Row) {
  return { reason: text(row.reason) ?? '', explanation: text(row.reason_text) ?? '' };
}

/** A dead page is one thing to mend, however many of its #parts are linked. A missing part is its own. */
function targetOf(row: Row): Filter & { value: string } {
  const url = text(row.link_url) ?? '';
  return row.reason === 'missing-fragment' || row.reason === 'invalid-url'
    ? { column: 'link_url', operator: 'is', value: url }
    : { column: 'link_target', operator: 'is', value: withoutFragment(url) };
}

/** In one pass over the occurrences: a query for each target would scan all the targets each time. */
function addSources(db: Db, crawlId: number, verdict: Trouble, targets: Target[], limit: number): void {
  const wanting = new Map(targets.map((target) => [target.url, { target, seen: new Set<string>() }]));
  const view = { report: 'broken-links', filters: [is('verdict', verdict)] };
  for (const row of iterateRows(db, crawlId, view, { columns: ['url', 'link_url', 'link_text', 'reason'] })) {
    const { target, seen } = wanting.get(targetOf(row).value) ?? {};
    const url = text(row.url) ?? '';
    if (!target || !seen || seen.has(url)) continue;
    seen.add(url);
    target.sources.push({ url, text: text(row.link_text) ?? '' });
    if (seen.size >= Math.min(limit, target.pagesAffected)) wanting.delete(target.url);
    if (wanting.size === 0) break;
  }
}

/** A listed URL, a start or a sitemap entry can be broken with no link to it. */
function unlinked(db: Db, summary: CrawlSummary, verdict: Trouble, linked: Set<string>): Target[] {
  const starts = new Set(summary.starts);
  const targets: Target[] = [];
  // A start that redirects to another site is itself no longer one of the pages.
  const rows = ['pages', 'external-urls'].flatMap((report) => [
    ...iterateRows(db, summary.id, { report, filters: [is('verdict', verdict)] }),
  ]);
  for (const row of rows) {
    const url = text(row.url) ?? '';
    if (linked.has(url) || !(starts.has(url) || row.in_sitemap)) continue;
    const finalUrl = text(row.final_url);
    targets.push({
      url,
      ...describe(row),
      status: finalUrl === null || finalUrl === url ? number(row.status_code) : null,
      finalUrl,
      foundIn: starts.has(url) ? 'start' : 'sitemap',
      pagesAffected: 0,
      sources: [],
    });
  }
  return targets;
}

function linkedTargets(db: Db, crawlId: number, verdict: Trouble): Target[] {
  const filters = [is('verdict', verdict)];
  const targets = new Map<string, Target>();
  const merged = new Map<Target, Filter>();
  for (const row of iterateRows(db, crawlId, { report: 'broken-targets', filters })) {
    const filter = targetOf(row);
    const known = targets.get(filter.value);
    if (known) {
      merged.set(known, filter);
      continue;
    }
    targets.set(filter.value, {
      url: filter.value,
      ...describe(row),
      status: number(row.link_status),
      finalUrl: text(row.link_final_url),
      foundIn: 'links',
      pagesAffected: number(row.pages_affected) ?? 0,
      sources: [],
    });
  }
  for (const [target, filter] of merged) {
    target.pagesAffected = countRows(db, crawlId, {
      report: 'broken-sources',
      filters: [filter, ...filters],
    });
  }
  return [...targets.values()].sort((a, b) => b.pagesAffected - a.pagesAffected);
}

function troubles(db: Db, summary: CrawlSummary, verdict: Trouble, limits: DigestLimits): Digest[Trouble] {
  const linked = linkedTargets(db, summary.id, verdict);
  addSources(db, summary.id, verdict, linked.slice(0, limits.targets), limits.sources);
  const all = [...linked, ...unlinked(db, summary, verdict, new Set(linked.map(({ url }) => url)))];
  return { count: all.length, targets: all.slice(0, limits.targets) };
}

function topPages(db: Db, crawlId: number): Digest['topPages'] {
  const view: View = {
    report: 'pages',
    filters: [is('kind', 'page'), is('crawled', true), { column: 'pagerank', operator: 'not-empty' }],
    sort: { column: 'pagerank', descending: true },
  };
  return readRows(db, crawlId, view, 0, TOP_PAGES).rows.map((row) => ({
    url: text(row.url) ?? '',
    title: text(row.title),
    pagerank: number(row.pagerank) ?? 0,
  }));
}

export function readDigest(
  db: Db,
  summary: CrawlSummary,
  project: string | null,
  limits: DigestLimits,
): Digest {
  return {
    project,
    ...summary,
    broken: troubles(db, summary, 'broken', limits),
    suspect: troubles(db, summary, 'suspect', limits),
    unverified: troubles(db, summary, 'unverified', limits),
    topPages: summary.kind === 'list' ? [] : topPages(db, summary.id),
  };
}
