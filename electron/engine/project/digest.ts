import { SEVERITIES, type Severity } from '../../../shared/audit/check-ids.ts';
import type { CrawlSummary } from '../../../shared/crawl.ts';
import { isPdfPage, type PdfPage } from '../../../shared/links.ts';
import type { SiteMakeup } from '../../../shared/roles.ts';
import { is, type Row, textOrNull, type View } from '../../../shared/table.ts';
import { auditSummary } from '../analysis/audit/read-audit.ts';
import { isLinkMarked, markedTargets } from '../analysis/mark-lookup.ts';
import { readMakeup } from '../store/roles.ts';
import type { Db } from '../store/sqlite.ts';
import { iterateRows, readRows } from './reports.ts';

export type Trouble = 'broken' | 'suspect' | 'unverified';

interface LinkPlace {
  url: string;
  /** Where the link is, if `url` is a PDF. */
  place?: PdfPage;
  text: string;
}

/** A URL in trouble, and where it was found. */
export interface Target {
  url: string;
  reason: string;
  /** The reason as a sentence. */
  explanation: string;
  status: number | null;
  finalUrl: string | null;
  /** A URL that no page links was found as a `start` or in a `sitemap`. */
  foundIn: 'links' | 'start' | 'sitemap';
  pagesAffected: number;
  sources: LinkPlace[];
}

/** The audit's part of a crawl's summary. Findings that the auditor has set aside are not counted. */
export interface AuditDigest {
  health: number | null;
  findings: Partial<Record<Severity, number>>;
  /** The worst severity of any finding, even one that `findings` counts under a milder check. */
  worst: Severity | null;
  fixes: number;
  /** The first rows of the `fixes` report. */
  topFixes: Row[];
}

/** A crawl's summary with the lists that the command line prints. `--json` prints exactly this. */
export interface Digest extends CrawlSummary, Record<Trouble, { count: number; targets: Target[] }> {
  project: string | null;
  /** The number of linked URLs in trouble that a mark keeps out of the lists. */
  marked: number;
  audit: AuditDigest | null;
  /** Null for a list of URLs, which is no site. */
  makeup: SiteMakeup | null;
  topPages: { url: string; title: string | null; pagerank: number }[];
}

export interface DigestLimits {
  targets: number;
  sources: number;
}

const TOP_PAGES = 5;
const TOP_FIXES = 5;

const number = (cell: Row[string] | undefined) => (typeof cell === 'number' ? cell : null);

function describe(row: Row) {
  return { reason: textOrNull(row.reason) ?? '', explanation: textOrNull(row.reason_text) ?? '' };
}

/** The address under which `broken-targets` lists an occurrence. */
const targetOf = (row: Row) =>
  textOrNull(row.reason === 'missing-fragment' ? row.link_url : row.link_target) ?? '';

/** Sources are found in one pass over the occurrences, since a query for each target would scan all the targets each time. */
function addSources(db: Db, crawlId: number, verdict: Trouble, targets: Target[], limit: number): void {
  const wanting = new Map(
    targets.map((target) => [target.url, { target, byPage: new Map<string, LinkPlace>() }]),
  );
  if (wanting.size === 0) return;
  const view = { report: 'broken-links', filters: [is('verdict', verdict)] };
  for (const row of iterateRows(db, crawlId, view, {
    columns: ['url', 'link_url', 'link_target', 'link_text', 'link_region', 'reason'],
  })) {
    const { target, byPage } = wanting.get(targetOf(row)) ?? {};
    if (!target || !byPage) continue;
    const url = textOrNull(row.url) ?? '';
    const known = byPage.get(url);
    const source = known ?? { url, text: '', ...(isPdfPage(row.link_region) && { place: row.link_region }) };
    // A link in the head comes first, and has no text to look for on the page.
    source.text ||= textOrNull(row.link_text) ?? '';
    if (!known && byPage.size < limit) {
      byPage.set(url, source);
      target.sources.push(source);
    }
    const full = byPage.size >= Math.min(limit, target.pagesAffected);
    if (full && (source.text || !byPage.has(url))) wanting.delete(target.url);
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
    const url = textOrNull(row.url) ?? '';
    if (linked.has(url) || !(starts.has(url) || row.in_sitemap) || isLinkMarked(db, url, verdict)) continue;
    const finalUrl = textOrNull(row.final_url);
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
  const rows = iterateRows(db, crawlId, { report: 'broken-targets', filters: [is('verdict', verdict)] });
  return Array.from(rows, (row) => ({
    url: textOrNull(row.link_url) ?? '',
    ...describe(row),
    status: number(row.link_status),
    finalUrl: textOrNull(row.link_final_url),
    foundIn: 'links',
    pagesAffected: number(row.pages_affected) ?? 0,
    sources: [],
  }));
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
    filters: [
      is('kind', 'page'),
      is('crawled', true),
      { column: 'pagerank', operator: 'not-empty' },
      { column: 'role', operator: 'is-not', value: 'utility' },
    ],
    sort: { column: 'pagerank', descending: true },
  };
  return readRows(db, crawlId, view, 0, TOP_PAGES).rows.map((row) => ({
    url: textOrNull(row.url) ?? '',
    title: textOrNull(row.title),
    pagerank: number(row.pagerank) ?? 0,
  }));
}

function readAuditDigest(db: Db, crawlId: number): AuditDigest | null {
  const audit = auditSummary(db, crawlId);
  return (
    audit && {
      health: audit.health.score,
      findings: Object.fromEntries(
        SEVERITIES.map((severity) => [severity, audit.bySeverity[severity].count]),
      ),
      worst: audit.checks.find(({ findings }) => findings.count > 0)?.severity ?? null,
      fixes: audit.fixes.count,
      topFixes: readRows(db, crawlId, { report: 'fixes' }, 0, TOP_FIXES).rows,
    }
  );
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
    audit: readAuditDigest(db, summary.id),
    makeup: summary.isList ? null : readMakeup(db, summary.id),
    marked: markedTargets(db, summary.id),
    topPages: summary.isList ? [] : topPages(db, summary.id),
  };
}
