import { explainStoreError, openDatabase } from '../engine/store/database.ts';
import type { Db } from '../engine/store/sqlite.ts';

/** Opens a project for the length of `work`, and explains what SQLite says about a damaged one. */
export async function withProject<T>(path: string, work: (db: Db) => T | Promise<T>): Promise<T> {
  const db = openDatabase(path);
  try {
    return await work(db);
  } catch (error) {
    throw explainStoreError(error, path);
  } finally {
    db.close();
  }
}
