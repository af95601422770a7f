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

export interface Series {
  name: string;
  tone: Tone;
  /** Evenly spaced, and as many in every series. */
  points: Mark[];
}

export function LineChart({ series, height = 140 }: { series: Series[]; height?: number }) {
  const top = 2 * Math.ceil(largest(series.flatMap(({ points }) => points)) / 2);
  const labels = series[0]?.points.map(({ label }) => label) ?? [];
  const x = (position: number) => (labels.length < 2 ? 50 : (100 * position) / (labels.length - 1));
  const y = (value: number) => 100 - (100 * value) / top;
  const ticks = [0, top / 2, top];
  const placed = series.map((line) => ({
    ...line,
    points: line.points.map((mark, position) => ({ mark, left: x(position), top: y(mark.value) })),
  }));
  return (
    <figure className="stack tight small">
      <div className="line-chart" style={{ height }}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {ticks.map((tick) => (
            <line key={tick} x1="0" x2="100" y1={y(tick)} y2={y(tick)} />
          ))}
          {placed.map(({ name, tone, points }) => (
            <polyline
              key={name}
              className={`tone-${tone}`}
              points={points.map((at) => `${at.left},${at.top}`).join(' ')}
            />
          ))}
        </svg>
        {ticks.map((tick) => (
          <span key={tick} className="line-tick muted figure" style={{ top: `${y(tick)}%` }}>
            {formatShortCount(tick)}
          </span>
        ))}
        {placed.flatMap(({ name, tone, points }) =>
          points.map((at) => (
            <button
              key={`${name} ${at.left}`}
              type="button"
              className={`line-point tone-${tone}`}
              style={{ left: `${at.left}%`, top: `${at.top}%` }}
              {...markProps(at.mark, `${name}, `)}
            />
          )),
        )}
      </div>
      <div className="line-labels muted">
        <span>{labels[0]}</span>
        <span>{labels.length > 1 && labels.at(-1)}</span>
      </div>
      <figcaption className="row wrap">
        {series.map(({ name, tone }) => (
          <span key={name} className={`row tone-${tone}`}>
            <span className="swatch" />
            {name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
