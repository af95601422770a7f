import { createRequire } from 'node:module';
import type BetterSqlite3 from 'better-sqlite3';
import { SiteloupeError } from '../../../shared/errors.ts';

export type Db = BetterSqlite3.Database;
export type Statement<Result = unknown> = BetterSqlite3.Statement<unknown[], Result>;

const require = createRequire(import.meta.url);

/** Version 13 needs N-API 10. On Node 20 it loads and then crashes the process, so choose before opening. */
export function openSqlite(path: string, options?: BetterSqlite3.Options): Db {
  if (Number(process.versions.napi) >= 10) {
    const Database: typeof BetterSqlite3 = require('better-sqlite3');
    return new Database(path, options);
  }
  let Database: typeof BetterSqlite3;
  try {
    Database = require('better-sqlite3-v12');
    new Database(':memory:').close();
  } catch (cause) {
    throw new SiteloupeError(
      'incomplete',
      `SQLite for Node ${process.versions.node} is missing: use Node 22 or later, or install Python and a C++ compiler and run "npm rebuild better-sqlite3-v12".`,
      { cause },
    );
  }
  return new Database(path, options);
}

const prepared = new WeakMap<Db, Map<string, Statement>>();

/** A statement prepared once per connection. Only for fixed SQL: the cache is never emptied. */
export function sql<Result = unknown>(db: Db, text: string): Statement<Result> {
  let statements = prepared.get(db);
  if (!statements) {
    statements = new Map();
    prepared.set(db, statements);
  }
  let statement = statements.get(text);
  if (!statement) {
    statement = db.prepare(text);
    statements.set(text, statement);
  }
  // As with `prepare`, the caller states the shape of its own query's rows.
  return statement as Statement<Result>;
}
