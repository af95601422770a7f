import { type LinkProposal, type LinkProposals, MAX_LINK_EDITS } from '../../../../shared/api/graph.ts';
import type { Filter } from '../../../../shared/table.ts';
import { inSegment } from '../../../../shared/table.ts';
import { EDGE, linksOf } from '../../analysis/rank/layers.ts';
import type { Job } from '../../base/job.ts';
import { figure } from '../../reports/read.ts';
import { evidenceFields, evidenceSql } from '../../store/evidence.ts';
import { whyOrphansNotChecked } from '../../store/orphans.ts';
import { projectSettings } from '../../store/project-meta.ts';
import { sql } from '../../store/sqlite.ts';
import type { StoredCrawl } from '../../store/stored-crawl.ts';
import { hasIndexablePages, linkSourceFinder } from './link-sources.ts';
import { describeUrl } from './nodes.ts';
import type { SiteGraph } from './site-graph.ts';

/**
 * The content pages out of reach whose finding has no mark: the most visited first, then orphans, then the strongest.
 * A platform's sample page is to be deleted, not linked.
 */
function outOfReach(
  { db, crawlId }: StoredCrawl,
  deepPageClicks: number,
  indexable: boolean,
  segment: string | null,
) {
  const metric = evidenceFields(db).find(({ kind, summed }) => kind === 'traffic' && summed);
  const pages = sql<[id: number, traffic: number | null]>(
    db,
    `SELECT u.url_id, ${metric ? evidenceSql(metric, 'u.url') : 'NULL'} AS traffic FROM crawl_urls u
     WHERE u.crawl_id = ? AND u.indexable = ? AND u.pagerank IS NOT NULL AND (u.depth IS NULL OR u.depth > ?)
       AND coalesce(u.page_role, 'content') = 'content' AND NOT u.not_orphan
       AND (@segment IS NULL OR u.segment = @segment)
       AND u.url NOT IN (
         SELECT url FROM crawl_findings WHERE crawl_id = ? AND check_id = 'sample-page' AND status = 'open'
       )
       AND NOT EXISTS (
         SELECT 1 FROM marks m WHERE m.url = u.url AND m.check_id = iif(u.depth IS NULL, 'orphan-page', 'deep-page')
       )
     ORDER BY coalesce(traffic, 0) DESC, u.depth IS NOT NULL, u.depth, u.pagerank DESC, u.url`,
  )
    .raw()
    .all(crawlId, Number(indexable), deepPageClicks, crawlId, { segment });
  return { metric: metric?.label ?? null, pages };
}

/** Lowers `depth` for a page that is now `clicks` deep and for those behind it, as far as `limit`. */
function raise(
  graph: SiteGraph,
  depth: Int32Array,
  page: number,
  clicks: number,
  limit: number,
): Set<number> {
  const reached = new Set<number>();
  const queue: [url: number, clicks: number][] = [[page, clicks]];
  for (const [url, offered] of queue) {
    const known = depth[url] ?? -1;
    if (offered > limit || (known >= 0 && known <= offered)) continue;
    if (known < 0 || known > limit) reached.add(url);
    depth[url] = offered;
    for (const [target, bits] of linksOf(graph, url)) {
      if (bits & (EDGE.reach | EDGE.shown)) queue.push([target, bits & EDGE.shown ? offered : offered + 1]);
    }
  }
  return reached;
}

/** One link for each orphan and buried content page, but for those that an earlier link of the list brings within reach. */
export function proposeLinks(
  source: StoredCrawl,
  graph: SiteGraph,
  job?: Job,
  segment?: string,
): LinkProposals {
  const { db, crawlId } = source;
  // No link makes a page less than one click deep.
  const deepPageClicks = Math.max(1, projectSettings(db).deepPageClicks);
  const indexable = hasIndexablePages(source);
  const { metric, pages } = outOfReach(source, deepPageClicks, indexable, segment ?? null);
  const waiting = new Set(pages.map(([id]) => id));
  const sourcesFor = pages.length > 0 ? linkSourceFinder(source, graph, deepPageClicks) : () => [];
  const depth = graph.depth.slice();
  const proposals: LinkProposal[] = [];
  for (const [id, traffic] of pages) {
    if (proposals.length === MAX_LINK_EDITS) break;
    if (!waiting.has(id)) continue;
    job?.progress(proposals.length, null);
    const sources = sourcesFor(id);
    const [best] = sources;
    if (!best) continue;
    waiting.delete(id);
    const reached = raise(graph, depth, id, best.depth + 1, deepPageClicks);
    const brings = [...reached].filter((url) => waiting.delete(url)).length;
    const { url, title } = describeUrl(source, id);
    const before = graph.depth[id] ?? -1;
    proposals.push({ url, title, depth: before < 0 ? null : before, traffic, brings, sources });
  }
  const isPage: Filter = indexable
    ? { column: 'indexable', operator: 'is', value: true }
    : { column: 'pagerank', operator: 'not-empty' };
  const isContent: Filter = { column: 'role', operator: 'is', value: 'content' };
  const count = (filter: Filter) =>
    figure(db, crawlId, inSegment({ report: 'pages', filters: [filter, isPage, isContent] }, segment));
  return {
    deepPageClicks,
    orphans: count({ column: 'orphan', operator: 'is', value: true }),
    buried: count({ column: 'depth', operator: 'greater', value: deepPageClicks }),
    metric,
    proposals,
    left: waiting.size,
    notChecked: whyOrphansNotChecked(db, crawlId),
  };
}
