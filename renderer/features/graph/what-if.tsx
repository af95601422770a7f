import { Minus, Plus, X } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { type LinkEdit, MAX_LINK_EDITS, type Movement, type WhatIf } from '../../../shared/api/graph.ts';
import { formatCount, plural } from '../../app/format.ts';
import { useJob } from '../../app/queries.ts';
import { useCrawl } from '../../app/state.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Checkbox } from '../../components/fields.tsx';
import { Callout } from '../../components/states.tsx';
import { Segmented } from '../../components/tabs.tsx';
import { UrlLink, UrlText } from '../../components/url-text.tsx';
import { UrlPicker } from './url-picker.tsx';

const COUNTS = [
  ['closer', 'Fewer clicks away'],
  ['deeper', 'More clicks away'],
  ['rescued', 'No longer orphans'],
  ['orphaned', 'Become orphans'],
  ['gained', 'Gain rank'],
  ['lost', 'Lose rank'],
] as const;

const ACTIONS = [
  { value: 'add', label: 'Add a link' },
  { value: 'remove', label: 'Remove a link' },
] as const;

const change = new Intl.NumberFormat('en-US', { style: 'percent', signDisplay: 'exceptZero' });

function Movements({ result }: { result: WhatIf }) {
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

interface WhatIfProps {
  result: WhatIf | undefined;
  onResult(result: WhatIf | undefined): void;
  /** The page in focus, as the link's likeliest target. */
  suggested: string;
}

export function WhatIfPanel({ result, onResult, suggested }: WhatIfProps) {
  const crawlId = useCrawl().id;
  const job = useJob('graph.whatIf');
  const [action, setAction] = useState<LinkEdit['action']>('add');
  const [everyPage, setEveryPage] = useState(false);
  const [from, setFrom] = useState('');
  const [to, setTo] = useState(suggested);
  const edits = result?.edits ?? [];

  async function tryOut(next: LinkEdit[]) {
    const answer = next.length > 0 ? await job.run({ crawlId, edits: next }) : undefined;
    if (answer || next.length === 0) onResult(answer);
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    void tryOut([...edits, { action, from: everyPage ? null : from.trim(), to: to.trim() }]);
  }

  const complete = to.trim() && (everyPage || from.trim()) && edits.length < MAX_LINK_EDITS;
  return (
    <div className="graph-what-if stack">
      <form className="stack" onSubmit={submit}>
        <Segmented label="Change" value={action} options={ACTIONS} onChange={(next) => setAction(next)} />
        {!everyPage && (
          <UrlPicker label="From page" placeholder="From page" value={from} onChange={setFrom} />
        )}
        <Checkbox label="From every page, as in a menu" checked={everyPage} onChange={setEveryPage} />
        <UrlPicker label="To page" placeholder="To page" value={to} onChange={setTo} />
        <div className="row">
          <Button type="submit" variant="primary" disabled={!complete} busy={job.running}>
            Try it
          </Button>
          {job.running && <Button onClick={job.cancel}>Cancel</Button>}
        </div>
      </form>
      {job.error && <Callout tone="red">{job.error}</Callout>}
      {edits.length > 0 && (
        <ul aria-label="Changes being tried">
          {edits.map((edit, at) => (
            <li key={at} className="row">
              {edit.action === 'add' ? <Plus aria-label="Add" /> : <Minus aria-label="Remove" />}
              <span className="row grow">
                {edit.from === null ? (
                  <span className="truncate">Every page</span>
                ) : (
                  <UrlText url={edit.from} />
                )}{' '}
                → <UrlText url={edit.to} />
              </span>
              <IconButton
                label="Undo this change"
                icon={X}
                size="compact"
                onClick={() => tryOut(edits.toSpliced(at, 1))}
              />
            </li>
          ))}
        </ul>
      )}
      {result ? (
        <Movements result={result} />
      ) : (
        <p className="muted">
          See whose depth and rank would move before anyone edits the site. Nothing is changed or saved.
        </p>
      )}
    </div>
  );
}
