import { indexedColumns, pagesTable, SORTED_AS } from '../analysis/pages-table.ts';
import { verdictRank } from '../query/common-columns.ts';
import type { Column } from '../query/definition.ts';
import { findColumn } from '../query/filters.ts';
import { indexName, indexNames, isIndexed } from '../query/index-names.ts';
import type { Db } from '../store/sqlite.ts';
import { IS_PROBLEM, PROBLEM_VERDICTS } from './links/columns.ts';
import { countIndex, HAS_PROBLEMS, problemCount, SOURCE_ORDERS } from './links/problem-pages.ts';
import { storeOverview } from './overview/overview.ts';

/** Below this a scan of the crawl's URLs takes a few milliseconds. */
const MIN_URLS = 20_000;

/** Indexes are about as large as the rows, so older crawls give theirs up. */
const CRAWLS_KEPT_INDEXED = 2;

/** What else the built-in filters on a column read. */
const ALSO_READ: Record<string, string[]> = {
  depth: ['crawled', 'content_type', 'pagerank', 'not_orphan'],
  outcome_reason: ['outcome'],
  verdict: ['verdict'],
  segment: ['crawled', 'word_count', 'indexable'],
};

interface Index {
  name: string;
  table: string;
  terms: string[];
  where?: string;
}

const LINK_COUNTS = ['link_count', ...PROBLEM_VERDICTS.map((verdict) => `${verdict}_links`)];

// SQLite only takes an index on an expression for covering when it also holds the columns of its own WHERE.
const ofUrls = (name: string, order: string[], alsoRead: string[], where?: string): Index => ({
  name,
  table: 'crawl_urls',
  terms: [...order, 'url_id', 'crawl_id', 'internal', ...alsoRead],
  where,
});

const ofTargets = (name: string, order: string[], where?: string): Index => ({
  name: `target_${name}`,
  table: 'crawl_targets',
  terms: [...order, 'target_id', 'verdict', 'occurrences', 'crawl_id', 'internal'],
  where,
});

/** The screens' one-click filters are answered along it too, without a seek for each row that they turn down. */
function ofColumn({ key, sql, sortSql, hidden }: Column): Index {
  const shown = !hidden || Object.values(SORTED_AS).includes(key);
  const kind = shown ? [findColumn(pagesTable.columns, 'kind').sql] : [];
  const alsoRead = [...kind, ...(ALSO_READ[key] ?? [])];
  return SOURCE_ORDERS.includes(key)
    ? ofUrls(key, [sortSql ?? sql], [...alsoRead, ...LINK_COUNTS])
    : ofUrls(key, [sortSql ?? sql], alsoRead, 'internal = 1');
}

function wantedIndexes(): Index[] {
  const counted = [PROBLEM_VERDICTS, ...PROBLEM_VERDICTS.map((verdict) => [verdict])];
  return [
    ofUrls('id', [], [...LINK_COUNTS, 'segment']),
    ...indexedColumns.map(ofColumn),
    ofUrls('external', [], ['outcome', 'outcome_reason'], 'internal = 0'),
    ofUrls('redirects', ['redirect_url_id'], [], 'redirect_url_id IS NOT NULL'),
    ...counted.map((verdicts) =>
      ofUrls(countIndex(verdicts), [problemCount(verdicts)], LINK_COUNTS, HAS_PROBLEMS),
    ),
    ofTargets('url', ['link_url']),
    ofTargets('verdict', ['verdict']),
    ofTargets('rank', [verdictRank('t')]),
    ofTargets('status', ['final_status']),
    ofTargets('domain', ['domain'], 'domain IS NOT NULL'),
    ofTargets('problems', [verdictRank('t'), '-pages'], IS_PROBLEM),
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
  for (const { name, table, terms, where } of wantedIndexes()) {
    const rows = `crawl_id = ${Math.trunc(crawlId)}${where ? ` AND ${where}` : ''}`;
    // An index may not qualify its columns.
    const definition = `(${terms.join(', ')}) WHERE ${rows}`.replaceAll(/\b[stu]\./g, '');
    db.exec(`CREATE INDEX IF NOT EXISTS ${indexName(crawlId, name)} ON ${table} ${definition}`);
  }
  storeAnswers(db, crawlId);
}

/** Works out beforehand what an indexed crawl's indexes cannot answer quickly, as far as it is missing. */
export function storeAnswers(db: Db, crawlId: number): void {
  const scope = { db, crawlId };
  if (isIndexed(scope)) storeOverview(scope);
}

export function dropCrawlIndexes(db: Db, crawlId: number): void {
  for (const name of indexNames({ db, crawlId })) db.exec(`DROP INDEX "${name.replaceAll('"', '""')}"`);
}
