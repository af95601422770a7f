import type { Db } from '../store/sqlite.ts';
import { verdictRank } from './common-columns.ts';
import type { Scope } from './definition.ts';
import { IS_PROBLEM, PROBLEM_VERDICTS } from './links/columns.ts';
import { HAS_PROBLEMS, problemCount } from './links/conditions.ts';
import { pagesTable } from './reports/pages.ts';

/** Below this a scan of the crawl's URLs takes a few milliseconds. */
const MIN_URLS = 20_000;

const prefixOf = (crawlId: number) => `view_${Math.trunc(crawlId)}_`;

/** Columns whose value is not a function of their own row. */
const NOT_INDEXED = new Set(['redirect_url', 'final_url', 'rank', 'reason_text', 'dead_end', 'orphan']);

function wantedIndexes(): { table: string; terms: string; where: string }[] {
  const pages = (terms: string) => ({ table: 'crawl_urls', terms, where: 'internal = 1' });
  const sources = (terms: string, where = '1') => ({
    table: 'crawl_urls',
    terms: `${terms}, link_count`,
    where: `link_count > 0 AND ${where}`,
  });
  const targets = (terms: string, where = '1') => ({
    table: 'crawl_targets',
    terms: `${terms}, occurrences`,
    where,
  });
  const counts = PROBLEM_VERDICTS.map((verdict) => `${verdict}_links`).join(', ');
  const beside: Record<string, string> = {
    depth: ', pagerank, crawled, content_type',
    outlinks: ', pagerank',
  };
  return [
    pages('url_id'),
    ...pagesTable.columns
      .filter(({ key }) => !NOT_INDEXED.has(key))
      .map(({ key, sql, sortSql }) => pages(`${sortSql ?? sql}, url_id${beside[key] ?? ''}`)),
    { table: 'crawl_urls', terms: 'url_id, outcome, outcome_reason', where: 'internal = 0' },
    { table: 'crawl_urls', terms: 'hops, url_id, redirect_url_id', where: 'redirect_url_id IS NOT NULL' },
    sources('url_id'),
    sources('url, url_id'),
    sources(`${problemCount([...PROBLEM_VERDICTS])}, url_id, ${counts}`, HAS_PROBLEMS),
    sources(`url, url_id, ${counts}`, HAS_PROBLEMS),
    targets('target_id'),
    targets('link_url, target_id'),
    targets('verdict, target_id'),
    targets(`${verdictRank('t')}, target_id`),
    targets('domain, target_id'),
    targets('final_status, target_id'),
    targets(`${verdictRank('t')}, -pages, target_id, verdict`, IS_PROBLEM),
  ];
}

function indexNames({ db, crawlId }: Scope): string[] {
  return db
    .prepare<[string], string>("SELECT name FROM sqlite_schema WHERE type = 'index' AND name GLOB ?")
    .pluck()
    .all(`${prefixOf(crawlId)}*`);
}

export const isIndexed = (scope: Scope) => indexNames(scope).length > 0;

/**
 * Gives a large crawl the partial indexes that its sorts and filters need. They hold nothing of their own:
 * any of them may be missing, and they are dropped before the crawl's rows are rewritten.
 */
export function indexCrawl(db: Db, crawlId: number, minUrls = MIN_URLS): void {
  const urls = db
    .prepare<[number], number>('SELECT count(*) FROM crawl_urls WHERE crawl_id = ?')
    .pluck()
    .get(crawlId);
  if ((urls ?? 0) < minUrls) return;
  wantedIndexes().forEach(({ table, terms, where }, number) => {
    const definition = `(${terms}) WHERE crawl_id = ${Math.trunc(crawlId)} AND ${where}`;
    // An index may not qualify its columns.
    db.exec(
      `CREATE INDEX IF NOT EXISTS ${prefixOf(crawlId)}${number} ON ${table} ${definition.replaceAll(/\b[stu]\./g, '')}`,
    );
  });
}

export function dropCrawlIndexes(db: Db, crawlId: number): void {
  for (const name of indexNames({ db, crawlId })) db.exec(`DROP INDEX "${name.replaceAll('"', '""')}"`);
}
