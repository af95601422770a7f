import type { Movement, WhatIf } from '../../../shared/api/graph.ts';
import { formatCount, plural } from '../../app/format.ts';
import { UrlLink } from '../../components/url-text.tsx';

const COUNTS = [
  ['closer', 'Fewer clicks away'],
  ['deeper', 'More clicks away'],
  ['rescued', 'No longer orphans'],
  ['orphaned', 'Become orphans'],
  ['gained', 'Gain rank'],
  ['lost', 'Lose rank'],
] as const;

const change = new Intl.NumberFormat('en-US', { style: 'percent', signDisplay: 'exceptZero' });

export function Movements({ result }: { result: WhatIf }) {
  const { counts, movements, moved } = result;
  if (moved === 0) return <p role="status">No page would change its depth, or its rank by 1% or more.</p>;
  const depthOf = ({ depth }: Movement) =>
    [...new Set(depth)].map((clicks) => clicks ?? 'orphan').join(' → ');
  return (
    <>
      <div role="status" className="graph-counts">
        {COUNTS.filter(([key]) => counts[key] > 0).map(([key, label]) => (
          <p key={key} className="row">
            <span className="grow">{label}</span>{' '}
            <strong className="figure">{plural(counts[key], 'page')}</strong>
          </p>
        ))}
      </div>
      <table className="graph-movements" aria-label="Pages that would move">
        <thead>
          <tr>
            <th>Page</th>
            <th>Depth</th>
            <th>Rank</th>
          </tr>
        </thead>
        <tbody>
          {movements.map((movement) => (
            <tr key={movement.url}>
              <td>
                <UrlLink url={movement.url} />
              </td>
              <td>{depthOf(movement)}</td>
              <td>{change.format(movement.rank[1] / movement.rank[0] - 1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {moved > movements.length && (
        <p className="muted small">And {formatCount(moved - movements.length)} more that move less.</p>
      )}
    </>
  );
}
