import type { ElementDefinition } from 'cytoscape';
import { formatCount } from '../../app/format.ts';
import type { Drawing } from './drawing.ts';
import type { Placement } from './layout.ts';
import { token } from './stylesheet.ts';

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
