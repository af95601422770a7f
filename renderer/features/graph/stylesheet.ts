import type { StylesheetJson } from 'cytoscape';
import { verdictColour } from './colours.ts';
import { LINE_HEIGHT } from './layout.ts';

/** A CSS variable's value in the current theme: a canvas cannot use the variable itself. */
export const token = (name: string) =>
  getComputedStyle(document.documentElement).getPropertyValue(name).trim();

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
