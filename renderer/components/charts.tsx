import type { View } from '../../shared/table.ts';
import { formatCount, formatShortCount } from '../app/format.ts';
import { showView } from '../app/navigation.ts';
import type { Tone } from './badge.tsx';

/** A click runs `onSelect`, or else shows the rows of `view`. */
export interface Mark {
  label: string;
  value: number;
  tone?: Tone;
  view?: View;
  onSelect?(): void;
}

function markProps({ label, value, view, onSelect }: Mark, prefix = '') {
  const onClick = onSelect ?? (view && (() => showView(view)));
  const name = `${prefix}${label}: ${formatCount(value)}`;
  return { onClick, disabled: !onClick, title: name };
}

const largest = (marks: Mark[]) => Math.max(1, ...marks.map(({ value }) => value));

/** The smallest value still gets a mark that can be seen. */
const share = (value: number, most: number) => `${value === 0 ? 0 : Math.max(1.5, (100 * value) / most)}%`;

/** Horizontal bars, for categories. */
export function BarChart({ marks }: { marks: Mark[] }) {
  const most = largest(marks);
  return (
    <div className="bars">
      {marks.map((mark) => (
        <button
          key={mark.label}
          type="button"
          className={`bar tone-${mark.tone ?? 'accent'}`}
          {...markProps(mark)}
        >
          <span className="truncate">{mark.label}</span>{' '}
          <svg aria-hidden="true">
            <rect width={share(mark.value, most)} height="8" rx="2" />
          </svg>
          <span className="figure">{formatCount(mark.value)}</span>
        </button>
      ))}
    </div>
  );
}

/** Upright bars, for a distribution. */
export function ColumnChart({ marks }: { marks: Mark[] }) {
  const most = largest(marks);
  return (
    <div className="columns">
      {marks.map((mark) => (
        <button
          key={mark.label}
          type="button"
          className={`column tone-${mark.tone ?? 'accent'}`}
          {...markProps(mark)}
        >
          <span className="truncate muted">{mark.label}</span>{' '}
          <span className="column-plot">
            <span className="column-mark" style={{ height: share(mark.value, most) }}>
              <span className="figure">{formatShortCount(mark.value)}</span>
            </span>
          </span>
        </button>
      ))}
    </div>
  );
}

/** One figure over time, on a scale of its own from 0, under its first and last values. Points are evenly spaced. */
export function TrendChart({ name, tone, marks }: { name: string; tone: Tone; marks: Mark[] }) {
  const [first, last] = [marks[0], marks.at(-1)];
  if (!first || !last) return null;
  const most = largest(marks);
  const points = marks.map((mark, position) => ({
    mark,
    left: marks.length < 2 ? 50 : (100 * position) / (marks.length - 1),
    top: 100 - (100 * mark.value) / most,
  }));
  return (
    <figure className={`stack tight tone-${tone}`}>
      <figcaption className="row">
        <span className="grow truncate muted">{name}</span>{' '}
        <span className="figure">
          {formatShortCount(first.value)} → <strong>{formatShortCount(last.value)}</strong>
        </span>
      </figcaption>
      <div className="line-chart">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <line x1="0" x2="100" y1="100" y2="100" />
          <polyline points={points.map(({ left, top }) => `${left},${top}`).join(' ')} />
        </svg>
        {points.map(({ mark, left, top }) => (
          <button
            key={left}
            type="button"
            className="line-point"
            style={{ left: `${left}%`, top: `${top}%` }}
            {...markProps(mark, `${name}, `)}
          />
        ))}
      </div>
      <div className="row small muted">
        <span className="grow truncate">{first.label}</span>
        <span className="truncate">{last.label}</span>
      </div>
    </figure>
  );
}
