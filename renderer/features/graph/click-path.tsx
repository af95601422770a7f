import type { PathStep } from '../../../shared/api/graph.ts';
import { plural } from '../../app/format.ts';
import { UrlLink } from '../../components/url-text.tsx';
import './click-path.css';

const SHOWN_AT_EACH_END = 6;

export function ClickPath({ path }: { path: PathStep[] }) {
  const hidden = path.length - 2 * SHOWN_AT_EACH_END;
  const steps = (shown: PathStep[]) =>
    shown.map(({ url, title }) => (
      <li key={url}>
        <UrlLink title={title ?? undefined} url={url} />
      </li>
    ));
  return (
    <div className="click-path stack tight">
      <h3>
        Shortest path <span className="muted">· {plural(path.at(-1)?.depth ?? 0, 'click')}</span>
      </h3>
      <ol aria-label="Shortest click path">
        {hidden > 1 ? (
          <>
            {steps(path.slice(0, SHOWN_AT_EACH_END))}
            <li className="muted">{plural(hidden, 'more page')}</li>
            {steps(path.slice(-SHOWN_AT_EACH_END))}
          </>
        ) : (
          steps(path)
        )}
      </ol>
    </div>
  );
}
