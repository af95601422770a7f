import type { LinkEdit, LinkProposals } from '../../../shared/api/graph.ts';
import { SiteloupeError } from '../../../shared/errors.ts';
import type { Job } from '../base/job.ts';
import { chooseFormat } from '../features/deliverables/destination.ts';
import { clickPath, focusView, linksTo } from '../features/graph/focus-view.ts';
import { readGraph, readOverview, readRoutes } from '../features/graph/graph-store.ts';
import { linkSourceFinder } from '../features/graph/link-sources.ts';
import { findUrl, requireGraph } from '../features/graph/nodes.ts';
import { proposeLinks } from '../features/graph/propose-links.ts';
import { saveProposals } from '../features/graph/save-proposals.ts';
import { sectionView } from '../features/graph/section-view.ts';
import { segmentGraph } from '../features/graph/segment-graph.ts';
import { whatIf } from '../features/graph/what-if.ts';
import { projectSettings } from '../store/project-meta.ts';
import type { StoredCrawl } from '../store/stored-crawl.ts';

/** A crawl has no graph until its first analysis. */
const graphOf = ({ db, crawlId }: StoredCrawl) => readGraph(db, crawlId);

export const loadGraph = (crawl: StoredCrawl) => graphOf(crawl) !== null;

export const graphOverview = ({ db, crawlId }: StoredCrawl) => readOverview(db, crawlId);

export function graphSection(crawl: StoredCrawl, section: string, segment?: string) {
  const graph = graphOf(crawl);
  return graph && sectionView(crawl, segmentGraph(crawl, graph, segment), section);
}

export function graphAround(crawl: StoredCrawl, url: string, editorial: boolean) {
  const id = findUrl(crawl, url) ?? 0;
  const graph = graphOf(crawl);
  return graph?.flags[id] ? focusView(crawl, graph, id, editorial) : null;
}

export function clickPathTo(crawl: StoredCrawl, url: string) {
  const id = findUrl(crawl, url);
  const routes = readRoutes(crawl.db, crawl.crawlId);
  return routes && id && id < routes.depth.length ? clickPath(crawl, routes, id) : null;
}

export const tryLinkEdits = (crawl: StoredCrawl, edits: LinkEdit[]) =>
  whatIf(crawl, requireGraph(crawl.db, crawl.crawlId), edits);

/** Good pages to link `url` from, among those that do not link it yet. */
export function linkSources(crawl: StoredCrawl, url: string) {
  const id = findUrl(crawl, url);
  const graph = graphOf(crawl);
  if (!graph || !id) return [];
  const incoming = linksTo(graph, id);
  const sourcesFor = linkSourceFinder(crawl, graph, projectSettings(crawl.db).deepPageClicks);
  return sourcesFor(id, (from) => incoming[from] !== 0);
}

/** A link for each orphan and buried page. Throws for a crawl that has no graph yet. */
export const linkProposals = (crawl: StoredCrawl, job?: Job, segment?: string): LinkProposals =>
  proposeLinks(crawl, requireGraph(crawl.db, crawl.crawlId), job, segment);

export const linkProposalsIfAny = (crawl: StoredCrawl, job?: Job, segment?: string) =>
  graphOf(crawl) ? linkProposals(crawl, job, segment) : null;

/** An empty sheet would tell the client that no page needs a link, so there is none where that was not checked. */
function bestLinks({ proposals, notChecked }: LinkProposals) {
  if (notChecked && proposals.length === 0)
    throw new SiteloupeError(
      'incomplete',
      `Links to add were not checked, so there is no sheet. ${notChecked}`,
    );
  return proposals.flatMap(({ url, sources: [best] }) => (best ? [{ from: best.url, to: url }] : []));
}

type SheetOptions = { out: string; format?: 'xlsx'; links?: { from: string; to: string }[] };

/** Writes the client's sheet of these links, by default the best one of each proposal. */
export async function saveLinkProposals(crawl: StoredCrawl, { out, format, links }: SheetOptions) {
  chooseFormat('The sheet of links to add', ['xlsx'], { ...crawl, out, format });
  await saveProposals(
    crawl,
    requireGraph(crawl.db, crawl.crawlId),
    links ?? bestLinks(linkProposals(crawl)),
    out,
  );
}
