import {
  type GraphEdge,
  type GraphNode,
  type GraphView,
  OTHER_PAGES,
  type WhatIf,
} from '../../../shared/api/graph.ts';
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
const HOME_CONNECTIONS = 6;

function shorten(text: string, most: number): string {
  const letters = [...text];
  if (letters.length <= most) return text;
  return `${letters.slice(0, most / 2 - 1).join('')}…${letters.slice(-most / 2).join('')}`;
}

/** The two ends of a run of names, each with the letters in which it differs from the other. */
function abridge([first = '', last = '']: string[]): string {
  const shared = [...first].findIndex((letter, at) => letter !== [...last][at]);
  const end = (name: string) => {
    if (/\d\/?$/.test(name)) return shorten(name, 14);
    const letters = [...name];
    const rest = shared > 8 ? `${letters.slice(0, 3).join('')}…${letters.slice(shared - 2).join('')}` : name;
    return rest.replace(/^(.{11}).{2,}/u, '$1…');
  };
  return `${end(first)} – ${end(last)}`;
}

export const nameOf = ({ home, label }: GraphNode) => (home && label === '/' ? 'Home' : readableUrl(label));

/** What a node that stands for several URLs holds, beside its broken ones, which are named apart. */
export function countOf({ kind, external, pages, others, verdicts }: GraphNode): string | null {
  if (kind === 'page') return null;
  if (external || pages === 0) return plural(pages + others, 'URL');
  const rest = others - verdicts.broken;
  return plural(pages, 'page') + (rest > 0 ? ` + ${plural(rest, 'URL')}` : '');
}

/** Each node's name, cut to fit. Names that would then read the same are left whole. */
function shortNames(nodes: GraphNode[], roomy: boolean): string[] {
  const names = nodes.map(nameOf);
  const cut = names.map((name) =>
    name.includes(' – ') ? abridge(name.split(' – ')) : shorten(name, roomy ? 36 : MAX_LABEL),
  );
  return cut.map((short, at) =>
    cut.indexOf(short) === cut.lastIndexOf(short) ? short : (names[at] ?? short),
  );
}

function linesOf(node: GraphNode, shortName: string, roomy: boolean, whatIf: WhatIf | undefined): string[] {
  const { broken } = node.verdicts;
  const name = nameOf(node);
  const status = node.statusCode ? ` (${node.statusCode})` : '';

  const moved = whatIf?.movements.find(
    ({ url, depth }) => node.kind === 'page' && url === node.url && depth[0] !== depth[1],
  );
  return [
    shortName,
    node.kind === 'folded' && roomy ? null : countOf(node),
    node.home && name !== 'Home' && 'Home',
    broken > 0 && (node.kind === 'page' ? `✕ Broken${status}` : `✕ ${formatCount(broken)} broken`),
    node.kind === 'page' && node.orphans > 0 && 'Not reached',
    moved && `depth ${moved.depth.map((clicks) => clicks ?? 'none').join(' → ')}`,
  ].filter((line) => typeof line === 'string');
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

const weight = ({ forth, back, editorial }: Connection) => forth + back + 2 * editorial;

/** Menus link everything to everything. Each node keeps its heaviest connections, and whatever holds the picture together. */
function strongest(connections: Connection[], nodes: GraphNode[]): Connection[] {
  // The pages that fit no group would be everyone's best neighbour, and say nothing.
  const inside = new Set(
    nodes.filter(({ place, label }) => place === 'inside' && label !== OTHER_PAGES).map(({ id }) => id),
  );
  const inner = connections.filter(({ source, target }) => inside.has(source) && inside.has(target));
  const island = new Map(nodes.map(({ id }) => [id, id]));
  const spanning = inner.filter(({ source, target }) => {
    const [a = '', b] = [island.get(source), island.get(target)];
    for (const [id, of] of island) if (of === b) island.set(id, a);
    return a !== b;
  });
  const heaviest = nodes.flatMap(({ id, kind, home }) => {
    const touches = ({ source, target }: Connection) => source === id || target === id;
    const own = inner.filter(touches);
    if (own.length === 0) return connections.filter(touches).slice(0, 1);
    return own.slice(0, home ? HOME_CONNECTIONS : kind === 'section' ? 2 : 1);
  });
  return [...spanning, ...heaviest];
}

/** Each node's heaviest connection with one that is fewer clicks deep, at the nearest depth that has any. */
function waysIn(connections: Connection[], nodes: GraphNode[]): Connection[] {
  const depths = new Map(
    nodes.map(({ id, depth, external }) => [id, depth && !external ? depth[0] : Infinity]),
  );
  return nodes.flatMap(({ id }) => {
    const depthAcross = ({ source, target }: Connection) => depths.get(source === id ? target : source) ?? 0;
    return connections
      .filter(({ source, target, back }) => target === id || (source === id && back > 0))
      .filter((connection) => depthAcross(connection) < (depths.get(id) ?? 0))
      .sort((a, b) => depthAcross(b) - depthAcross(a))
      .slice(0, 1);
  });
}

export function draw(view: GraphView, options: Options, whatIf?: WhatIf): Drawing {
  const focused = view.nodes.some(({ place }) => place === 'centre');
  const nodes = view.nodes.filter(
    ({ external, place }) => options.external || !external || place === 'centre',
  );
  const shown = new Set(nodes.map(({ id }) => id));
  const edges = view.edges.filter(({ source, target }) => shown.has(source) && shown.has(target));
  // A focused view comes without menu links already, but for those of its click path.
  const connections = connect(edges, options.menus || focused).sort((a, b) => weight(b) - weight(a));
  const all = focused || options.allEdges || connections.length <= FEW_CONNECTIONS;
  const choose = options.layout === 'depth' ? waysIn : strongest;
  for (const connection of all ? connections : choose(connections, nodes)) connection.strong = true;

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
  const names = shortNames(nodes, focused);
  return {
    nodes: nodes.map((node, at) => ({
      node,
      lines: linesOf(node, names[at] ?? '', focused, whatIf),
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
