import type { Db } from '../store/sqlite.ts';
import { verdictRank } from './common-columns.ts';
import { storeFindingOrders } from './findings/orders.ts';
import { IS_PROBLEM, PROBLEM_VERDICTS } from './links/columns.ts';
import { HAS_PROBLEMS, problemCount } from './links/conditions.ts';
import { storeOverview } from './overview/overview.ts';
import { indexName, indexNames, isIndexed } from './query/index-names.ts';
import { pagesTable } from './reports/pages.ts';

/** Below this a scan of the crawl's URLs takes a few milliseconds. */
const MIN_URLS = 20_000;

/** Indexes are about as large as the rows, so older crawls give theirs up. */
const CRAWLS_KEPT_INDEXED = 2;

/** Columns that another column's index serves, or whose value is not in their own row. */
const NOT_INDEXED = new Set(['url', 'redirect_url', 'final_url', 'rank', 'reason_text']);

/** What else the built-in filters on a column read. */
const ALSO_READ: Record<string, string[]> = {
  depth: ['crawled', 'content_type', 'pagerank'],
  outcome_reason: ['outcome'],
  verdict: ['verdict'],
};

function wantedIndexes(): { table: string; terms: string[]; where?: string; name?: string }[] {
  const counts = PROBLEM_VERDICTS.map((verdict) => `${verdict}_links`);
  // SQLite only takes an index on an expression for covering when it also holds the columns of its own WHERE.
  const urls = (terms: string[], where?: string) => ({
    table: 'crawl_urls',
    terms: [...terms, 'crawl_id', 'internal'],
    where,
  });
  const targets = (terms: string[], where?: string) => ({
    table: 'crawl_targets',
    terms: [...terms, 'occurrences', 'crawl_id', 'internal'],
    where,
  });
  return [
    urls(['url_id', 'link_count', ...counts]),
    urls(['url', 'url_id', 'link_count', ...counts]),
    ...pagesTable.columns
      .filter(({ key }) => !NOT_INDEXED.has(key))
      .map(({ key, sql, sortSql }) => ({
        ...urls([sortSql ?? sql, 'url_id', ...(ALSO_READ[key] ?? [])], 'internal = 1'),
        name: key,
      })),
    urls(['url_id', 'outcome', 'outcome_reason'], 'internal = 0'),
    urls(['redirect_url_id'], 'redirect_url_id IS NOT NULL'),
    urls([problemCount([...PROBLEM_VERDICTS]), 'url_id', 'link_count', ...counts], HAS_PROBLEMS),
    targets(['link_url', 'target_id']),
    targets(['verdict', 'target_id']),
    targets([verdictRank('t'), 'target_id']),
    targets(['final_status', 'target_id']),
    targets(['domain', 'target_id'], 'domain IS NOT NULL'),
    targets([verdictRank('t'), '-pages', 'target_id', 'verdict'], IS_PROBLEM),
  ];
}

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
  const others = db.prepare<[number], number>('SELECT id FROM crawls WHERE id <> ? ORDER BY id DESC').pluck();
  const indexed = others.all(crawlId).filter((id) => isIndexed({ db, crawlId: id }));
  for (const id of indexed.slice(CRAWLS_KEPT_INDEXED - 1)) dropCrawlIndexes(db, id);
  wantedIndexes().forEach(({ table, terms, where, name }, number) => {
    const rows = `crawl_id = ${Math.trunc(crawlId)}${where ? ` AND ${where}` : ''}`;
    // An index may not qualify its columns.
    const definition = `(${terms.join(', ')}) WHERE ${rows}`.replaceAll(/\b[stu]\./g, '');
    db.exec(
      `CREATE INDEX IF NOT EXISTS ${indexName(crawlId, name ?? String(number))} ON ${table} ${definition}`,
    );
  });
  storeAnswers(db, crawlId);
}

/** Works out beforehand what an indexed crawl's indexes cannot answer quickly, as far as it is missing. */
export function storeAnswers(db: Db, crawlId: number): void {
  const scope = { db, crawlId };
  if (!isIndexed(scope)) return;
  storeOverview(scope);
  storeFindingOrders(scope);
}

export function dropCrawlIndexes(db: Db, crawlId: number): void {
  for (const name of indexNames({ db, crawlId })) db.exec(`DROP INDEX "${name.replaceAll('"', '""')}"`);
}
