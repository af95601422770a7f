import type { GraphNode } from '../../../shared/api/graph.ts';
import { plural } from '../../app/format.ts';
import type { Drawing, DrawnNode } from './drawing.ts';
import { type Area, type Box, placeByForce } from './force-layout.ts';

export interface Placement {
  nodes: Map<string, { x: number; y: number; label: 'below' | 'left' | 'right' }>;
  captions: { text: string; x: number; y: number }[];
}

type Measured = Box & DrawnNode;

export const LINE_HEIGHT = 15;
const LETTER_WIDTH = 6.6;
const CAPTION_WIDTH = 90;

function measure(drawn: DrawnNode): Measured {
  const { node, lines, diameter } = drawn;
  const width = Math.max(diameter, ...lines.map((line) => line.length * LETTER_WIDTH));
  return { ...drawn, id: node.id, x: 0, y: 0, width, height: diameter + 4 + lines.length * LINE_HEIGHT };
}

const widest = (boxes: Box[]) => Math.max(0, ...boxes.map(({ width }) => width));

function column(boxes: Box[], x: number, middle: number, step: number): void {
  boxes.forEach((box, at) => {
    Object.assign(box, { x, y: middle + (at - (boxes.length - 1) / 2) * step });
  });
}

/** The open section in the middle, the rest of the site at its left and external domains at its right. */
function byForce(boxes: Measured[], { connections, frame }: Drawing, area: Area): Placement['captions'] {
  const inside = boxes
    .filter(({ node }) => node.place === 'inside')
    .sort((a, b) => b.node.pages - a.node.pages);
  const left = boxes.filter(({ node }) => node.place === 'outside' && !node.external);
  const right = boxes.filter(({ node }) => node.external);
  const [before = 0, after = 0] = [left, right].map((side) => (side.length > 0 ? widest(side) + 32 : 0));
  const inset = frame ? 24 : 0;
  const strong = connections.filter((connection) => connection.strong);
  placeByForce(inside, strong.length > 3 * inside.length ? strong.slice(0, 3 * inside.length) : strong, {
    left: before,
    top: inset,
    width: area.width - before - after,
    height: area.height - 2 * inset,
  });
  // Level with what they are joined to, so that their lines cross least.
  const level = ({ id, node }: Measured) => {
    const link = strong.find(({ source, target }) => source === id || target === id);
    if (node.kind === 'folded') return area.height * 2;
    return inside.find((box) => box.id === link?.source || box.id === link?.target)?.y ?? 0;
  };
  return [
    { side: left, x: widest(left) / 2, text: 'ELSEWHERE' },
    { side: right, x: area.width - widest(right) / 2, text: 'EXTERNAL' },
  ].flatMap(({ side, x, text }) => {
    const step = Math.max(60, Math.min(84, (area.height - 30) / side.length));
    column(
      side.sort((a, b) => level(a) - level(b)),
      x,
      area.height / 2 + 12,
      step,
    );
    return side[0] ? [{ text, x, y: side[0].y - 44 }] : [];
  });
}

/** One band for each depth. A section stands where its shallowest URL does. */
function byDepth(boxes: Measured[], area: Area): Placement['captions'] {
  const [orphans, external] = [Number.MAX_SAFE_INTEGER - 1, Number.MAX_SAFE_INTEGER];
  const bandOf = (node: GraphNode) => (node.external ? external : (node.depth?.[0] ?? orphans));
  const names = new Map([
    [0, 'Start'],
    [orphans, 'Orphans'],
    [external, 'External'],
  ]);
  const room = area.width - CAPTION_WIDTH;
  const rows: { caption: string | null; boxes: Measured[] }[] = [];
  for (const band of [...new Set(boxes.map(({ node }) => bandOf(node)))].sort((a, b) => a - b)) {
    const members = boxes.filter(({ node }) => bandOf(node) === band).sort((a, b) => b.diameter - a.diameter);
    const needed = members.reduce((sum, { width }) => sum + width + 16, 0);
    const even = Math.min(room, needed / Math.ceil(needed / room) + widest(members) / 2);
    let used = Infinity;
    for (const box of members) {
      if (used + box.width > even) {
        rows.push({
          caption: used === Infinity ? (names.get(band) ?? plural(band, 'click')) : null,
          boxes: [],
        });
        used = 0;
      }
      rows.at(-1)?.boxes.push(box);
      used += box.width + 16;
    }
  }
  const tallest = (row: { boxes: Box[] }) => Math.max(...row.boxes.map(({ height }) => height));
  const spare = area.height - rows.reduce((sum, row) => sum + tallest(row) + 8, 0);
  const between = Math.min(90, Math.max(16, spare / rows.length));
  let top = 0;
  return rows.flatMap((row) => {
    top += row.caption ? between : between / 2;
    const gap = (room - row.boxes.reduce((sum, { width }) => sum + width, 0)) / row.boxes.length;
    const y = top + tallest(row) / 2;
    let x = CAPTION_WIDTH + gap / 2;
    for (const box of row.boxes) {
      Object.assign(box, { x: x + box.width / 2, y });
      x += box.width + gap;
    }
    top += tallest(row) + 8;
    return row.caption ? [{ text: row.caption.toUpperCase(), x: CAPTION_WIDTH / 3, y: y - 10 }] : [];
  });
}

/** The click path comes down to the page; what links to it is at its left, and what it links at its right. */
function aroundFocus(boxes: Measured[], area: Area): Placement['captions'] {
  const at = (place: GraphNode['place']) => boxes.filter(({ node }) => node.place === place);
  const [middle, path] = [area.width / 2, at('path')];
  const centre = Math.max(area.height / 2, path.length * 70 + 50);
  column(at('centre'), middle, centre, 0);
  const pathStep = Math.min(110, (centre - 50) / Math.max(1, path.length));
  column(path, middle, centre - 10 - (pathStep * (path.length + 1)) / 2, pathStep);
  const reach = Math.max(170, middle - widest([...at('inlink'), ...at('outlink')]) - 20);
  const captions = [
    { side: at('inlink'), x: middle - reach, text: 'LINKED FROM' },
    { side: at('outlink'), x: middle + reach, text: 'LINKS TO' },
  ].flatMap(({ side, x, text }) => {
    column(side, x, centre + 12, Math.max(32, Math.min(52, (area.height - 40) / side.length)));
    return side[0] ? [{ text, x, y: side[0].y - 32 }] : [];
  });
  return path[0] ? [...captions, { text: 'SHORTEST PATH', x: middle, y: path[0].y - 32 }] : captions;
}

/** Lays a drawing out at natural size, so that labels are readable without zooming. */
export function place(drawing: Drawing, width: number, height: number): Placement {
  const boxes = drawing.nodes.map(measure);
  // Where the window is too small for them, the picture grows and is zoomed out as a whole.
  const needed = 2.1 * boxes.reduce((sum, box) => sum + (box.width + 10) * (box.height + 10), 0);
  const scale = Math.max(
    1,
    640 / width,
    drawing.layout === 'force' ? Math.sqrt(needed / (width * height)) : 1,
  );
  const area = { left: 0, top: 0, width: width * scale, height: height * scale };
  const captions = {
    force: () => byForce(boxes, drawing, area),
    depth: () => byDepth(boxes, area),
    focus: () => aroundFocus(boxes, area),
  }[drawing.layout]();
  const sides: Partial<Record<GraphNode['place'], 'left' | 'right'>> = {
    inlink: 'left',
    outlink: 'right',
    path: 'right',
  };
  const nodes: Placement['nodes'] = new Map();
  for (const { id, x, y, node, height, diameter } of boxes) {
    const label = sides[node.place] ?? 'below';
    nodes.set(id, { x, y: drawing.layout === 'focus' ? y : y - (height - diameter) / 2, label });
  }
  return { nodes, captions };
}
