import type { ObservationInfo } from '../../shared/api/inspector.ts';
import type { Attempt } from '../../shared/outcome.ts';
import { REASONS } from '../../shared/verdict.ts';
import { formatClock, formatCount, formatDay } from '../app/format.ts';
import { Badge, StatusBadge } from '../components/badge.tsx';
import type { TabProps } from './tab-props.ts';

interface Request {
  at: number;
  result: Attempt['result'] | null;
  note: string;
}

function requestsOf(visit: ObservationInfo): Request[] {
  const notes = [
    `Crawl ${visit.crawlId}`,
    visit.responseMs !== null && `${formatCount(visit.responseMs)} ms`,
    visit.revalidated && 'unchanged since the visit before (304)',
    visit.location && `to ${visit.location}`,
    visit.detail,
  ];
  return [
    { at: visit.at, result: visit.statusCode ?? visit.failure, note: notes.filter(Boolean).join(' · ') },
    ...visit.attempts
      .toReversed()
      .map(({ at, method, result }) => ({ at, result, note: `Earlier try, with ${method}` })),
  ];
}

function Requests({ title, visits }: { title: string; visits: ObservationInfo[] }) {
  const requests = visits.flatMap(requestsOf).map((request, step) => ({ ...request, step }));
  if (requests.length === 0) return null;
  return (
    <section className="stack tight" aria-label={title}>
      <h3>{title}</h3>
      {requests.map(({ at, result, note, step }) => (
        <p key={step} className="row">
          <span className="figure inspector-aside">
            {formatDay(at)}, {formatClock(at)}
          </span>
          {typeof result === 'number' ? (
            <StatusBadge status={result} />
          ) : (
            result && <Badge tone="red">{REASONS[result].label}</Badge>
          )}
          <span className="muted wrap-anywhere">{note}</span>
        </p>
      ))}
    </section>
  );
}

export function Evidence({ details: { explanation, evidence, observation, history, chain } }: TabProps) {
  return (
    <div className="stack inspector-page">
      <p className="wrap-anywhere">{explanation}</p>
      {!evidence && <p className="muted">No request decided this: the address was not asked for.</p>}
      <Requests title="The visit that decided" visits={evidence ? [evidence] : []} />
      <Requests title="The first redirect" visits={observation && chain.length > 1 ? [observation] : []} />
      <Requests title="Other visits" visits={history} />
    </div>
  );
}
