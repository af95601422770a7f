import cytoscape from 'cytoscape';
import fcose from 'cytoscape-fcose';
import type { Connection } from './drawing.ts';

cytoscape.use(fcose);

/** A node with its label, by its centre. */
export interface Box {
  id: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

const GOLDEN_ANGLE = 2.39996;
const SEPARATING_ROUNDS = 300;
const GAP = 10;

/** Starts from a spiral instead of at random, so that the same site gives the same picture. */
function simulate(boxes: Box[], connections: Connection[]): void {
  const ids = new Set(boxes.map(({ id }) => id));
  const edges = connections.filter(({ source, target }) => ids.has(source) && ids.has(target));
  const cy = cytoscape({
    headless: true,
    layout: { name: 'preset' },
    elements: {
      nodes: boxes.map(({ id }, at) => ({
        data: { id },
        position: {
          x: 60 * Math.sqrt(at) * Math.cos(at * GOLDEN_ANGLE),
          y: 60 * Math.sqrt(at) * Math.sin(at * GOLDEN_ANGLE),
        },
      })),
      edges: edges.map(({ source, target }) => ({ data: { source, target } })),
    },
  });
  const options = {
    ...{ name: 'fcose', quality: 'proof', randomize: false, animate: false, fit: false, tile: false },
    ...{ numIter: 600, idealEdgeLength: 90, nodeRepulsion: 20_000, initialEnergyOnIncremental: 0.8 },
  };
  cy.layout(options).run();
  for (const box of boxes) Object.assign(box, cy.getElementById(box.id).position());
  cy.destroy();
}

/** Fills one axis. Half by place and half by order, so that a far-flung node does not crowd the others together. */
function stretch(boxes: Box[], axis: 'x' | 'y', from: number, length: number): void {
  const sorted = boxes.toSorted((a, b) => a[axis] - b[axis]);
  const least = sorted[0]?.[axis] ?? 0;
  const span = (sorted.at(-1)?.[axis] ?? 0) - least || 1;
  sorted.forEach((box, at) => {
    box[axis] = from + (length * ((box[axis] - least) / span + at / (sorted.length - 1))) / 2;
  });
}

/** Pushes boxes apart until no label covers another. The area gives way when they cannot fit. */
function separate(boxes: Box[], area: Area): void {
  for (let round = 0; round < SEPARATING_ROUNDS; round++) {
    const give = Math.max(0, round - SEPARATING_ROUNDS / 3);
    for (const box of boxes) {
      box.x = Math.min(Math.max(box.x, area.left + box.width / 2), area.left + area.width - box.width / 2);
      box.y = Math.min(
        Math.max(box.y, area.top + box.height / 2 - give),
        area.top + area.height - box.height / 2 + give,
      );
    }
    let moved = false;
    boxes.forEach((a, at) => {
      for (const b of boxes.slice(at + 1)) {
        const across = (a.width + b.width) / 2 + GAP - Math.abs(a.x - b.x);
        const down = (a.height + b.height) / 2 + GAP - Math.abs(a.y - b.y);
        if (across <= 0 || down <= 0) continue;
        const axis = across < down ? 'x' : 'y';
        const push = (Math.min(across, down) / 2 + 1) * (a[axis] < b[axis] ? -1 : 1);
        a[axis] += push;
        b[axis] -= push;
        moved = true;
      }
    });
    if (!moved) return;
  }
}

/** A view never has more than a few dozen nodes, which keeps this to a moment. */
export function placeByForce(boxes: Box[], connections: Connection[], area: Area): void {
  if (boxes.length < 2) {
    for (const box of boxes)
      Object.assign(box, { x: area.left + area.width / 2, y: area.top + area.height / 2 });
    return;
  }
  simulate(boxes, connections);
  const share = Math.min(1, Math.sqrt(boxes.length / 16));
  const [width, height] = [(area.width - 90) * share, (area.height - 60) * share];
  stretch(boxes, 'x', area.left + (area.width - width) / 2, width);
  stretch(boxes, 'y', area.top + (area.height - height) / 2, height);
  separate(boxes, area);
}
