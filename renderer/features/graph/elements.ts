import type { ElementDefinition, StylesheetJson } from 'cytoscape';
import { formatCount } from '../../app/format.ts';
import { verdictColour } from './colours.ts';
import type { Drawing } from './drawing.ts';
import { LINE_HEIGHT, type Placement } from './layout.ts';

/** A CSS variable's value in the current theme: a canvas cannot use the variable itself. */
export const token = (name: string) =>
  getComputedStyle(document.documentElement).getPropertyValue(name).trim();

export function elementsOf(
  { nodes, connections, frame, pies }: Drawing,
  placement: Placement,
): ElementDefinition[] {
  const heaviest = Math.max(8, ...connections.map(({ forth, back }) => forth + back));
  const placeOf = new Map(nodes.map(({ node }) => [node.id, node.place]));
  const route = ['path', 'centre'].flatMap((place) =>
    [...placeOf.keys()].filter((id) => placeOf.get(id) === place),
  );
  const names = (classes: (string | false | undefined)[]) => classes.filter(Boolean).join(' ');
  return [
    ...(frame
      ? [{ data: { id: 'frame', label: frame }, classes: 'frame', grabbable: false, pannable: true }]
      : []),
    ...placement.captions.map(({ text, x, y }) => ({
      data: { id: `caption ${text}`, label: text },
      position: { x, y },
      classes: 'caption',
    })),
    ...nodes.map(({ node, lines, diameter, colour }) => {
      const { x = 0, y = 0, label } = placement.nodes.get(node.id) ?? {};
      const { broken, suspect, unverified, skipped, ok } = node.verdicts;
      const percent = (count: number) => (100 * count) / (node.pages + node.others || 1);
      return {
        data: {
          ...{ id: node.id, label: lines.join('\n'), diameter, colour: token(colour) },
          ...{
            broken: percent(broken),
            suspect: percent(suspect),
            unknown: percent(unverified + skipped),
            ok: percent(ok),
          },
          parent: frame && node.place === 'inside' ? 'frame' : undefined,
        },
        position: { x, y },
        classes: names([
          ...['item', node.kind, label, node.external && 'external', node.home && 'home'],
          broken > 0 && 'broken',
          pies && node.kind === 'section' && 'pie',
        ]),
      };
    }),
    ...connections.map(({ source, target, forth, back, strong }) => {
      const ends = [placeOf.get(source), placeOf.get(target)];
      return {
        data: {
          ...{ source, target, id: `${source}\n${target}` },
          label: forth > 1 ? formatCount(forth + back) : '',
          width: 1 + 6 * Math.sqrt((forth + back - 1) / heaviest),
        },
        classes: names([
          back > 0 && 'mutual',
          !strong && 'weak',
          ends.includes('outside') && 'outward',
          route.some((id, at) => [id, route[at + 1]].every((end) => end === source || end === target)) &&
            'route',
        ]),
      };
    }),
  ];
}

export function stylesheet(): StylesheetJson {
  const [text, muted, surface] = [token('--text'), token('--text-muted'), token('--surface')];
  const [accent, red, line] = [token('--accent-mark'), token('--red-mark'), token('--grey-mark')];
  const font = { 'font-family': getComputedStyle(document.body).fontFamily, 'font-size': 12 };
  const plate = { 'text-background-color': surface, 'text-background-padding': '1px' };
  const tinted = (colour: string) => ({
    'line-color': colour,
    'target-arrow-color': colour,
    'source-arrow-color': colour,
  });
  return [
    { selector: 'node', style: { ...font, label: 'data(label)', color: text, 'overlay-opacity': 0 } },
    {
      selector: '.item',
      style: {
        ...plate,
        width: 'data(diameter)',
        height: 'data(diameter)',
        'background-color': 'data(colour)',
        'text-wrap': 'wrap',
        'line-height': LINE_HEIGHT / 12,
        'text-valign': 'bottom',
        'text-margin-y': 4,
        'text-background-opacity': 0.8,
        'text-background-shape': 'roundrectangle',
        'text-events': 'yes',
      },
    },
    {
      selector: '.left',
      style: { 'text-valign': 'center', 'text-halign': 'left', 'text-margin-x': -6, 'text-margin-y': 0 },
    },
    {
      selector: '.right',
      style: { 'text-valign': 'center', 'text-halign': 'right', 'text-margin-x': 6, 'text-margin-y': 0 },
    },
    { selector: '.page', style: { shape: 'round-rectangle' } },
    { selector: '.home', style: { shape: 'round-pentagon', 'font-weight': 'bold' } },
    { selector: '.external', style: { shape: 'diamond', color: muted } },
    {
      selector: '.folded',
      style: {
        'background-opacity': 0.2,
        'border-width': 1.5,
        'border-style': 'dashed',
        'border-color': muted,
        color: muted,
      },
    },
    {
      selector: '.pie',
      style: {
        'pie-size': '100%',
        ...Object.fromEntries(
          (['broken', 'suspect', 'skipped', 'ok'] as const).flatMap((verdict, at) => [
            [`pie-${at + 1}-background-color`, token(verdictColour(verdict))],
            [`pie-${at + 1}-background-size`, `data(${verdict === 'skipped' ? 'unknown' : verdict})`],
          ]),
        ),
      },
    },
    {
      selector: '.broken',
      style: { 'outline-width': 2.5, 'outline-offset': 2, 'outline-color': red, color: token('--red') },
    },
    { selector: '.page.broken', style: { 'background-color': red } },
    {
      selector: '.chosen',
      style: {
        'underlay-color': accent,
        'underlay-opacity': 0.35,
        'underlay-padding': 8,
        'font-weight': 'bold',
      },
    },
    {
      selector: '.frame',
      style: {
        shape: 'round-rectangle',
        padding: '12px',
        'background-color': accent,
        'background-opacity': 0.04,
        'border-color': token('--border-strong'),
        'border-width': 1,
        'text-margin-y': -4,
        'font-size': 13,
        'font-weight': 'bold',
      },
    },
    {
      selector: '.caption',
      style: {
        width: 1,
        height: 1,
        'background-opacity': 0,
        'text-valign': 'center',
        'font-size': 10,
        'font-weight': 'bold',
        color: muted,
        events: 'no',
      },
    },
    {
      selector: 'edge',
      style: {
        ...tinted(line),
        ...font,
        ...plate,
        width: 'data(width)',
        'curve-style': 'straight',
        'target-arrow-shape': 'triangle',
        'arrow-scale': 0.7,
        opacity: 0.55,
        events: 'no',
      },
    },
    { selector: '.mutual', style: { 'source-arrow-shape': 'triangle' } },
    { selector: '.outward', style: { opacity: 0.3, 'line-style': 'dashed', width: 1 } },
    { selector: '.route', style: { ...tinted(accent), width: 3, opacity: 1 } },
    { selector: '.weak', style: { display: 'none' } },
    { selector: '.dimmed', style: { opacity: 0.15 } },
    {
      selector: 'edge.lit',
      style: {
        ...tinted(accent),
        display: 'element',
        opacity: 0.85,
        label: 'data(label)',
        color: token('--accent-text'),
        'font-size': 11,
        'text-background-opacity': 1,
      },
    },
  ];
}
