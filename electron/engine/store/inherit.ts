import type { CrawlKind } from '../../../shared/crawl.ts';
import type { Db } from './sqlite.ts';

/** Copies a table's rows where `where` holds, with some columns replaced by SQL. */
function copyRows(db: Db, table: string, where: string, replaced: Record<string, string | number>): number {
  const columns = db.prepare<[string], string>('SELECT name FROM pragma_table_info(?)').pluck().all(table);
  const values = columns.map((name) => replaced[name] ?? name);
  return Number(
    db
      .prepare(
        `INSERT INTO ${table} (${columns}) SELECT ${values} FROM ${table} WHERE ${where} ORDER BY rowid`,
      )
      .run().lastInsertRowid,
  );
}

/** A new, finished crawl that points at its parent's observations, each marked as inherited. It is yet to be analysed. */
export function inheritCrawl(
  db: Db,
  parentId: number,
  kind: Extract<CrawlKind, 'verify' | 'monitor'>,
): number {
  const parent = Math.trunc(parentId);
  return db
    .transaction(() => {
      const now = Date.now();
      const fresh = {
        id: 'NULL',
        kind: `'${kind}'`,
        parent_id: parent,
        state: `'finished'`,
        started_at: now,
        finished_at: now,
        analysed: 0,
      };
      const id = copyRows(db, 'crawls', `id = ${parent}`, fresh);
      copyRows(db, 'crawl_urls', `crawl_id = ${parent}`, {
        crawl_id: id,
        inherited: 'observation_id IS NOT NULL',
      });
      copyRows(db, 'crawl_origins', `crawl_id = ${parent}`, { crawl_id: id });
      for (const sitemap of db
        .prepare<[number], number>('SELECT id FROM crawl_sitemaps WHERE crawl_id = ?')
        .pluck()
        .all(parent)) {
        const copy = copyRows(db, 'crawl_sitemaps', `id = ${sitemap}`, { id: 'NULL', crawl_id: id });
        copyRows(db, 'sitemap_urls', `sitemap_id = ${sitemap}`, { sitemap_id: copy });
      }
      return id;
    })
    .immediate();
}
