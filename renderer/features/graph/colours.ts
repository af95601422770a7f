import { type GraphNode, OTHER_PAGES } from '../../../shared/api/graph.ts';
import { VERDICTS, type Verdict } from '../../../shared/verdict.ts';
import { readableUrl } from '../../app/format.ts';
import { VERDICT_LOOKS } from '../../components/badge.tsx';
import type { Options } from './options.ts';

/** Colours are the names of CSS variables, which the canvas looks up for the current theme. */
export interface Colouring {
  legend: { label: string; colour: string }[];
  colourOf(node: GraphNode): string;
}

const SECTION_COLOURS = 8;
const DEPTH_COLOURS = 6;
const NEUTRAL = '--grey-mark';

export const verdictColour = (verdict: Verdict) => `--${VERDICT_LOOKS[verdict].tone}-mark`;

function byStatus(nodes: GraphNode[]): Colouring {
  const present = VERDICTS.filter((verdict) => nodes.some(({ verdicts }) => verdicts[verdict] > 0));
  return {
    legend: present.map((verdict) => ({
      label: VERDICT_LOOKS[verdict].label,
      colour: verdictColour(verdict),
    })),
    colourOf: ({ verdicts }) =>
      verdictColour(VERDICTS.toSorted((a, b) => verdicts[b] - verdicts[a])[0] ?? 'ok'),
  };
}

function byDepth(nodes: GraphNode[]): Colouring {
  const last = DEPTH_COLOURS - 1;
  const stepOf = ({ depth, external }: GraphNode) =>
    depth && !external ? Math.min(depth[1], last) : DEPTH_COLOURS;
  const entry = (step: number) => {
    if (step === DEPTH_COLOURS) return { label: 'Orphan or external', colour: NEUTRAL };
    const clicks = step === 1 ? '1 click' : `${step}${step === last ? '+' : ''} clicks`;
    return { label: step === 0 ? 'Start' : clicks, colour: `--graph-depth-${step}` };
  };
  return {
    legend: [...new Set(nodes.map(stepOf))].sort().map(entry),
    colourOf: (node) => entry(stepOf(node)).colour,
  };
}

function bySection(nodes: GraphNode[]): Colouring {
  const sizes = new Map<string, number>();
  const coloured = ({ external, kind, place }: GraphNode) =>
    !external && kind !== 'folded' && place !== 'outside';
  for (const { group, pages } of nodes.filter(coloured)) sizes.set(group, (sizes.get(group) ?? 0) + pages);
  const groups = [...sizes]
    .filter(([group]) => group !== OTHER_PAGES)
    .sort((a, b) => b[1] - a[1])
    .slice(0, SECTION_COLOURS);
  const colours = new Map(groups.map(([group], at) => [group, `--graph-section-${at}`]));
  const legend = [...colours].map(([group, colour]) => ({
    label: readableUrl(group) || 'Top level',
    colour,
  }));
  if (sizes.size > colours.size) legend.push({ label: 'Others', colour: '--graph-section-small' });
  if (!nodes.every(coloured)) legend.push({ label: 'Elsewhere', colour: NEUTRAL });
  return {
    legend,
    colourOf: (node) => (coloured(node) ? (colours.get(node.group) ?? '--graph-section-small') : NEUTRAL),
  };
}

export function colouring(nodes: GraphNode[], by: Options['colour']): Colouring {
  return { status: byStatus, depth: byDepth, section: bySection }[by](nodes);
}
