import { isRanked } from '../../analysis/rank/build-layers.ts';
import { EDGE, linksOf } from '../../analysis/rank/layers.ts';
import type { Job } from '../../base/job.ts';
import { markup } from '../../base/markup.ts';
import { type Db, sql } from '../../store/sqlite.ts';
import type { StoredCrawl } from '../../store/stored-crawl.ts';
import { requireGraph } from './nodes.ts';
import { ownEnd } from './sections.ts';
import { segmentGraph } from './segment-graph.ts';
import type { SiteGraph } from './site-graph.ts';

export const GRAPH_FORMATS = ['json', 'graphml'] as const;
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

/** A node's attributes and their GraphML types. */
const ATTRIBUTES = {
  url: 'string',
  title: 'string',
  section: 'string',
  depth: 'int',
  inlinks: 'int',
  outlinks: 'int',
  pagerank: 'double',
  content_pagerank: 'double',
} as const;

type Attributes = Record<keyof typeof ATTRIBUTES, string | number | null> & { url: string };

interface Syntax {
  head: string;
  between: string;
  tail: string;
  separator: string;
  /** How an edge refers to a node. */
  name(id: number, url: string): string;
  node(name: string, attributes: Attributes): string;
  edge(source: string, target: string, content: boolean): string;
}

const SYNTAXES: Record<GraphFormat, Syntax> = {
  json: {
    head: '{"nodes":[\n',
    between: '\n],"edges":[\n',
    tail: '\n]}\n',
    separator: ',\n',
    name: (_, url) => JSON.stringify(url),
    node: (_, attributes) => JSON.stringify({ id: attributes.url, ...attributes }),
    edge: (source, target, content) => `{"source":${source},"target":${target},"content":${content}}`,
  },
  graphml: {
    head: [
      '<?xml version="1.0" encoding="UTF-8"?>',
      '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
      ...Object.entries(ATTRIBUTES).map(
        ([key, type]) => `<key id="${key}" for="node" attr.name="${key}" attr.type="${type}"/>`,
      ),
      '<key id="content" for="edge" attr.name="content" attr.type="boolean"/>',
      '<graph edgedefault="directed">\n',
    ].join('\n'),
    between: '\n',
    tail: '\n</graph>\n</graphml>\n',
    separator: '\n',
    name: (id) => `"n${id}"`,
    node: (name, attributes) => {
      const data = Object.entries(attributes).map(([key, value]) =>
        value === null ? '' : markup`<data key="${key}">${value}</data>`.source,
      );
      return `<node id=${name}>${data.join('')}</node>`;
    },
    edge: (source, target, content) =>
      `<edge source=${source} target=${target}><data key="content">${content}</data></edge>`,
  },
};

function* pieces(db: Db, crawlId: number, graph: SiteGraph, syntax: Syntax, job?: Job): Generator<string> {
  const { root, order } = graph;
  const read = sql<{ url: string; title: string | null; inlinks: number | null }>(
    db,
    'SELECT url, title, inlinks FROM crawl_urls WHERE crawl_id = ? AND url_id = ?',
  );
  const names = new Map<number, string>();
  yield syntax.head;
  for (const { label, from, to } of [{ label: null, from: 0, to: ownEnd(root) }, ...root.children]) {
    for (const id of order.subarray(from, to)) {
      const row = isRanked(graph.flags[id] ?? 0) && read.get(crawlId, id);
      if (!row) continue;
      const name = syntax.name(id, row.url);
      const depth = graph.depth[id] ?? -1;
      yield (names.size > 0 ? syntax.separator : '') +
        syntax.node(name, {
          ...row,
          section: label,
          depth: depth < 0 ? null : depth,
          outlinks: graph.outlinks[id] ?? 0,
          pagerank: graph.pagerank[id] ?? 0,
          content_pagerank: graph.contentPagerank[id] ?? 0,
        });
      names.set(id, name);
    }
  }
  yield syntax.between;
  let separator = '';
  let done = 0;
  for (const [id, name] of names) {
    if (done++ % 1000 === 0) job?.progress(done, names.size);
    let text = '';
    for (const [target, bits] of linksOf(graph, id)) {
      const targetName = bits & EDGE.rank && names.get(target);
      if (!targetName) continue;
      text += separator + syntax.edge(name, targetName, (bits & EDGE.editorialRank) !== 0);
      separator = syntax.separator;
    }
    yield text;
  }
  yield syntax.tail;
}

/** The graph that PageRank is computed on, or a segment's part of it, a page's worth of text at a time. */
export function graphText(
  crawl: StoredCrawl,
  format: GraphFormat,
  segment?: string,
  job?: Job,
): Generator<string> {
  const { db, crawlId } = crawl;
  const whole = requireGraph(db, crawlId);
  return pieces(db, crawlId, segmentGraph(crawl, whole, segment), SYNTAXES[format], job);
}
