import { type Db, sql } from './sqlite.ts';

export function findUrlId(db: Db, url: string): number | undefined {
  return sql<number>(db, 'SELECT id FROM urls WHERE url = ?').pluck().get(url);
}

export function internUrl(db: Db, url: string): number {
  return findUrlId(db, url) ?? Number(sql(db, 'INSERT INTO urls (url) VALUES (?)').run(url).lastInsertRowid);
}

/** `fragment` has its "#", or is empty. */
export function internTarget(db: Db, urlId: number, fragment: string, isForm: boolean): number {
  const key = [urlId, fragment, Number(isForm)];
  return (
    sql<number>(db, 'SELECT id FROM targets WHERE url_id = ? AND fragment = ? AND is_form = ?')
      .pluck()
      .get(key) ??
    Number(
      sql(db, 'INSERT INTO targets (url_id, fragment, is_form) VALUES (?, ?, ?)').run(key).lastInsertRowid,
    )
  );
}
