import type { GraphEdge, GraphNode, GraphView, WhatIf } from '../../../shared/api/graph.ts';
import { formatCount, plural, readableUrl } from '../../app/format.ts';
import { type Colouring, colouring } from './colours.ts';
import type { Options } from './options.ts';

export interface DrawnNode {
  node: GraphNode;
  /** A name, then what it holds. */
  lines: string[];
  diameter: number;
  colour: string;
}

/** Both directions between two nodes, the heavier one first. */
export interface Connection {
  source: string;
  target: string;
  forth: number;
  back: number;
  editorial: number;
  /** The others are drawn only for the node under the pointer. */
  strong: boolean;
}

export interface Drawing {
  nodes: DrawnNode[];
  connections: Connection[];
  legend: Colouring['legend'];
  /** The open section's name. */
  frame: string | null;
  layout: Options['layout'] | 'focus';
  /** Whether a section shows the share of each verdict. */
  pies: boolean;
}

const MAX_LABEL = 26;
const FEW_CONNECTIONS = 24;

function shorten(text: string, most: number): string {
  const letters = [...text];
  if (letters.length <= most) return text;
  return `${letters.slice(0, most / 2 - 1).join('')}…${letters.slice(-most / 2).join('')}`;
}

export const nameOf = (node: GraphNode) => readableUrl(node.label);

/** What a node that stands for several URLs holds. */
export function countOf({ kind, external, pages, others }: GraphNode): string | null {
  if (kind === 'page') return null;
  if (external || pages === 0) return plural(pages + others, 'URL');
  return plural(pages, 'page') + (others > 0 ? ` + ${formatCount(others)}` : '');
}

function linesOf(node: GraphNode, roomy: boolean, whatIf: WhatIf | undefined): string[] {
  const { broken } = node.verdicts;
  const ends = nameOf(node).split(' … ');
  const name = ends.map((end) => shorten(end, ends.length > 1 ? 14 : roomy ? 36 : MAX_LABEL)).join(' … ');
  const moved = whatIf?.movements.find(
    ({ url, depth }) => node.kind === 'page' && url === node.url && depth[0] !== depth[1],
  );
  const notes = [
    node.kind === 'folded' && roomy ? null : countOf(node),
    node.home && 'Home',
    broken > 0 && `✕ ${node.kind === 'page' ? (node.statusCode ?? '') : formatCount(broken)} broken`,
    node.kind === 'page' && node.orphans > 0 && 'Orphan',
    moved && `depth ${moved.depth.map((clicks) => clicks ?? 'none').join(' → ')}`,
  ].filter(Boolean);
  return notes.length > 0 ? [name, notes.join(' · ')] : [name];
}

function connect(edges: GraphEdge[], menus: boolean): Connection[] {
  const weightOf = (edge: GraphEdge) => (menus ? edge.links : edge.editorial);
  const pairs = new Map<string, Connection>();
  for (const edge of edges.filter(weightOf).sort((a, b) => weightOf(b) - weightOf(a))) {
    const { source, target, editorial } = edge;
    const opposite = pairs.get(`${target}\n${source}`);
    if (opposite)
      Object.assign(opposite, { back: weightOf(edge), editorial: opposite.editorial + editorial });
    else
      pairs.set(`${source}\n${target}`, {
        source,
        target,
        forth: weightOf(edge),
        back: 0,
        editorial,
        strong: false,
      });
  }
  return [...pairs.values()];
}

/** Menus link everything to everything. Each node keeps its heaviest connections, and whatever holds the picture together. */
function markStrongest(connections: Connection[], nodes: GraphNode[]): void {
  const inside = new Set(nodes.filter(({ place }) => place === 'inside').map(({ id }) => id));
  const weight = ({ forth, back, editorial }: Connection) => forth + back + 2 * editorial;
  const ranked = connections.toSorted((a, b) => weight(b) - weight(a));
  const inner = ranked.filter(({ source, target }) => inside.has(source) && inside.has(target));
  const island = new Map(nodes.map(({ id }) => [id, id]));
  for (const connection of inner) {
    const [a, b] = [island.get(connection.source), island.get(connection.target)];
    if (a === undefined || a === b) continue;
    connection.strong = true;
    for (const [id, of] of island) if (of === b) island.set(id, a);
  }
  for (const { id, kind, home } of nodes) {
    const touches = ({ source, target }: Connection) => source === id || target === id;
    const own = inner.filter(touches);
    const kept =
      own.length > 0 ? own.slice(0, kind === 'section' || home ? 2 : 1) : ranked.filter(touches).slice(0, 1);
    for (const connection of kept) connection.strong = true;
  }
}

export function draw(view: GraphView, options: Options, whatIf?: WhatIf): Drawing {
  const focused = view.nodes.some(({ place }) => place === 'centre');
  const nodes = view.nodes.filter(
    ({ external, place }) => options.external || !external || place === 'centre',
  );
  const shown = new Set(nodes.map(({ id }) => id));
  const edges = view.edges.filter(({ source, target }) => shown.has(source) && shown.has(target));
  // A focused view comes without menu links already, but for those of its click path.
  const connections = connect(edges, options.menus || focused);
  if (focused || options.allEdges || connections.length <= FEW_CONNECTIONS) {
    for (const connection of connections) connection.strong = true;
  } else markStrongest(connections, nodes);

  const amountOf = (node: GraphNode) =>
    options.size === 'pages' ? node.pages : options.menus ? node.rank : node.editorialRank;
  const most = Math.max(...nodes.filter(({ place }) => place === 'inside').map(amountOf));
  const largest = options.size === 'pages' ? Math.min(76, 12 + 10 * Math.sqrt(most)) : 64;
  const diameterOf = (node: GraphNode) => {
    if (node.place === 'centre') return 44;
    if (node.place !== 'inside') return node.kind === 'page' && !node.home ? 15 : 22;
    const least = node.kind === 'section' || node.home ? 20 : 13;
    return Math.max(least, largest * Math.sqrt(amountOf(node) / (most || 1)));
  };
  const { legend, colourOf } = colouring(nodes, options.colour);
  const open = view.trail.at(-1);
  return {
    nodes: nodes.map((node) => ({
      node,
      lines: linesOf(node, focused, whatIf),
      diameter: diameterOf(node),
      colour: colourOf(node),
    })),
    connections,
    legend,
    frame: open && !focused && options.layout === 'force' ? readableUrl(open.label) : null,
    layout: focused ? 'focus' : options.layout,
    pies: options.colour === 'status',
  };
}
