import type { LinkSnapshot } from '../analysis/snapshot-types.ts';
import type { Db } from '../store/sqlite.ts';
import { measure } from './measure.ts';

/** By URL id. A negative depth or rank stands for none. */
export interface PageMetrics {
  depth: Int32Array;
  inlinks: Int32Array;
  outlinks: Int32Array;
  pagerank: Float64Array;
  contentPagerank: Float64Array;
}

/** Depth, link counts and PageRank. The caller stores them; what only the Graph screen needs is stored here. */
export function rankCrawl(_db: Db, snapshot: LinkSnapshot): PageMetrics {
  const { depth, inlinks, outlinks, pagerank, contentPagerank } = measure(snapshot);
  return { depth, inlinks, outlinks, pagerank, contentPagerank };
}
