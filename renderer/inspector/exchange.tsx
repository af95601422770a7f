import { CornerDownRight, CornerUpRight } from 'lucide-react';
import { Badge, StatusBadge } from '../components/badge.tsx';
import { Facts } from '../components/layout.tsx';
import { EmptyState } from '../components/states.tsx';
import { UrlText } from '../components/url-text.tsx';
import type { TabProps } from './tab-props.ts';

export function Chain({ details: { chain }, go }: TabProps) {
  if (chain.length < 2) return <EmptyState title="This URL does not redirect" icon={CornerUpRight} />;
  const hops = chain.map((hop, step) => ({
    ...hop,
    step,
    repeats: chain.findIndex(({ url }) => url === hop.url) < step,
  }));
  return (
    <div className="inspector-page">
      <ol className="pick-list" aria-label="Redirect chain">
        {hops.map(({ url, statusCode, problem, step, repeats }) => (
          <li key={step}>
            <button type="button" className="row" onClick={() => go({ url })}>
              {step > 0 && <CornerDownRight className="muted" />}
              {statusCode === null ? (
                <Badge>{problem ?? 'No answer'}</Badge>
              ) : (
                <StatusBadge status={statusCode} />
              )}
              <UrlText url={url} full />
              {repeats && <Badge tone="red">Loops back</Badge>}
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}

export function Headers({ details: { headers, explanation } }: TabProps) {
  if (!headers || Object.keys(headers).length === 0)
    return <EmptyState title="There are no headers">{explanation}</EmptyState>;
  return (
    <div className="inspector-page mono inspector-headers">
      <Facts facts={Object.entries(headers)} />
    </div>
  );
}
