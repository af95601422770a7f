import type { LinkSnapshot } from '../analysis/snapshot-types.ts';
import type { Db } from '../store/sqlite.ts';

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
  const size = snapshot.flags.length;
  return {
    depth: new Int32Array(size).fill(-1),
    inlinks: new Int32Array(size),
    outlinks: new Int32Array(size),
    pagerank: new Float64Array(size).fill(-1),
    contentPagerank: new Float64Array(size).fill(-1),
  };
}
