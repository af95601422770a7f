import { Minus, Plus, X } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { type LinkEdit, MAX_LINK_EDITS, type WhatIf } from '../../../shared/api/graph.ts';
import { plural } from '../../app/format.ts';
import { useApiQuery, useJob } from '../../app/queries.ts';
import { useCrawl } from '../../app/state.ts';
import { useSettled } from '../../app/use-settled.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Checkbox, Field } from '../../components/fields.tsx';
import { Callout } from '../../components/states.tsx';
import { Segmented } from '../../components/tabs.tsx';
import { UrlText } from '../../components/url-text.tsx';
import { Movements } from './movements.tsx';
import { UrlPicker } from './url-picker.tsx';

const ACTIONS = [
  { value: 'add', label: 'Add a link' },
  { value: 'remove', label: 'Remove a link' },
] as const;

function Suggestions({ to, onPick }: { to: string; onPick(url: string): void }) {
  const url = useSettled(to);
  const sources = useApiQuery('graph.linkSources', { crawlId: useCrawl().id, url }).data ?? [];
  if (sources.length === 0) return null;
  return (
    <div className="stack tight">
      <h2>Good pages to link it from</h2>
      <ul className="pick-list" aria-label="Good pages to link it from">
        {sources.map(({ url: from, title, why, depth }) => (
          <li key={from}>
            <button
              type="button"
              className="row"
              title={`${title ?? from}\n${why}`}
              onClick={() => onPick(from)}
            >
              <span className="row grow">
                <UrlText url={from} />
              </span>{' '}
              <span className="count">{plural(depth, 'click')}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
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
          <Field label="From page">
            <UrlPicker label="From page" placeholder="A path or a title" value={from} onChange={setFrom} />
          </Field>
        )}
        <Checkbox label="From every page, as in a menu" checked={everyPage} onChange={setEveryPage} />
        <Field label="To page">
          <UrlPicker label="To page" placeholder="A path or a title" value={to} onChange={setTo} />
        </Field>
        <div className="row">
          <Button type="submit" variant="primary" disabled={!complete} busy={job.running}>
            Try it
          </Button>
          {job.running && <Button onClick={job.cancel}>Cancel</Button>}
        </div>
      </form>
      {action === 'add' && !everyPage && to.trim() && !result && (
        <Suggestions to={to.trim()} onPick={(url) => tryOut([{ action, from: url, to: to.trim() }])} />
      )}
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
