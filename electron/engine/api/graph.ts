import type { graphRequests } from '../../../shared/api/graph.ts';
import { SiteloupeError } from '../../../shared/errors.ts';
import { clickPath, focusView } from '../graph/focus-view.ts';
import { readGraph, readOverview, readRoutes } from '../graph/graph-store.ts';
import { findUrl } from '../graph/nodes.ts';
import { sectionView } from '../graph/section-view.ts';
import { whatIf } from '../graph/what-if.ts';
import type { QueryHandlers } from './handler.ts';

export const graphHandlers: QueryHandlers<typeof graphRequests> = {
  'graph.overview': ({ crawlId }, { db }) => readOverview(db, crawlId),

  'graph.section': ({ crawlId, section }, { db }) => {
    const graph = readGraph(db, crawlId);
    return graph && sectionView({ db, crawlId }, graph, section);
  },

  'graph.load': ({ crawlId }, { db }) => readGraph(db, crawlId) !== null,

  'graph.focus': ({ crawlId, url, editorial }, { db }) => {
    const id = findUrl({ db, crawlId }, url) ?? 0;
    const graph = readGraph(db, crawlId);
    return graph?.flags[id] ? focusView({ db, crawlId }, graph, id, editorial) : null;
  },

  'graph.path': ({ crawlId, url }, { db }) => {
    const id = findUrl({ db, crawlId }, url);
    const routes = readRoutes(db, crawlId);
    return routes && id && id < routes.depth.length ? clickPath({ db, crawlId }, routes, id) : null;
  },

  'graph.whatIf': ({ crawlId, edits }, { db }) => {
    const graph = readGraph(db, crawlId);
    if (!graph)
      throw new SiteloupeError('input', 'This crawl has not been analysed yet, so it has no graph.');
    return whatIf({ db, crawlId }, graph, edits);
  },
};
