import { cached, crawlStamp } from '../../query/cache.ts';
import { prepare } from '../../query/sql.ts';
import type { StoredCrawl } from '../../store/stored-crawl.ts';
import { buildSections } from './sections.ts';
import type { SiteGraph } from './site-graph.ts';

/** The graph with only a segment's URLs in its sections. Depth and rank stay those that the whole site gives them. */
export function segmentGraph(crawl: StoredCrawl, graph: SiteGraph, segment?: string): SiteGraph {
  if (!segment) return graph;

  function arrange(): Pick<SiteGraph, 'root' | 'order'> {
    const isDrawn = new Uint8Array(graph.flags.length);
    for (const id of graph.order) isDrawn[id] = 1;
    const members = prepare<[id: number, url: string]>(
      crawl,
      `SELECT url_id, url FROM crawl_urls u WHERE likely(crawl_id = @crawl) AND u.segment = ?`,
    )
      .raw()
      .all(segment)
      .filter(([id]) => isDrawn[id]);
    const { root, order } = buildSections(
      members.map(([, url]) => url),
      members.findIndex(([id]) => id === graph.home),
    );
    return { root, order: Int32Array.from(order, (at) => members[at]?.[0] ?? 0) };
  }
  return {
    ...graph,
    ...cached(crawl, crawlStamp(crawl), ['segment graph', segment], arrange, ({ order }) => order.byteLength),
  };
}
