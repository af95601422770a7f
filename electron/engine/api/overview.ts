import type { overviewRequests } from '../../../shared/api/overview.ts';
import type { Scope } from '../report/definition.ts';
import { overview, sidebarCounts } from '../report/overview/overview.ts';
import { crawlStamp, slot } from '../report/query/cache.ts';
import { installFunctions } from '../report/query/functions.ts';
import { sql } from '../store/sqlite.ts';
import type { QueryHandlers } from './handler.ts';

/** While a large crawl runs, its figures take at most one part in this many of the thread's time. */
const REST_FACTOR = 10;
const SLOW_MS = 100;

function remembered<T>(scope: Scope, compute: (scope: Scope) => T, name: string): T {
  const stamp = crawlStamp(scope);
  const state = sql<string>(scope.db, 'SELECT state FROM crawls WHERE id = ?').pluck().get(scope.crawlId);
  const last = slot<{ result?: { value: T; stamp: string; restUntil: number } }>(scope, '', name).get(
    () => ({}),
  );
  const { result } = last;
  if (result && (result.stamp === stamp || (state === 'running' && performance.now() < result.restUntil))) {
    return result.value;
  }
  installFunctions(scope.db);
  const start = performance.now();
  const value = compute(scope);
  const spent = performance.now() - start;
  last.result = { value, stamp, restUntil: spent < SLOW_MS ? 0 : start + spent * REST_FACTOR };
  return value;
}

export const overviewHandlers: QueryHandlers<typeof overviewRequests> = {
  'overview.get': ({ crawlId }, { db }) => remembered({ db, crawlId }, overview, 'overview'),
  'overview.sidebar': ({ crawlId }, { db }) => remembered({ db, crawlId }, sidebarCounts, 'sidebar'),
};
