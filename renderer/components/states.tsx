import { CircleAlert, Inbox, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import { Component, type ReactNode, Suspense } from 'react';
import { messageOf } from '../../shared/errors.ts';
import type { JobProgress } from '../app/api.ts';
import type { Tone } from './badge.tsx';
import { Button } from './button.tsx';

interface EmptyProps {
  title: string;
  icon?: LucideIcon;
  tone?: Tone;
  /** What happened and what to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ title, icon: Icon = Inbox, tone = 'grey', children, action }: EmptyProps) {
  return (
    <div className={`state tone-${tone}`}>
      <span className="state-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}

export function ProgressBar({ label, done, total }: JobProgress & { label: string }) {
  const percent = total ? Math.min(100, (100 * done) / total) : undefined;
  return (
    <span
      className={total ? 'progress' : 'progress unknown'}
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent && Math.round(percent)}
    >
      <span style={{ width: `${percent ?? 30}%` }} />
    </span>
  );
}

export function LoadingState({
  label = 'Loading…',
  progress,
  onCancel,
}: {
  label?: string;
  progress?: JobProgress | null;
  onCancel?(): void;
}) {
  return (
    <div className="state loading" role="status">
      {progress ? <ProgressBar label={label} {...progress} /> : <LoaderCircle className="spin muted" />}
      <p>{label}</p>
      {onCancel && <Button onClick={onCancel}>Cancel</Button>}
    </div>
  );
}

export function ErrorState({
  title = 'This could not be shown',
  error,
  onRetry,
}: {
  title?: string;
  error: unknown;
  onRetry?(): unknown;
}) {
  return (
    <EmptyState
      title={title}
      icon={CircleAlert}
      tone="red"
      action={onRetry && <Button onClick={() => onRetry()}>Try again</Button>}
    >
      <span role="alert">{messageOf(error)}</span>
    </EmptyState>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** A query's answer, or else its loading or error state. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <LoadingState />;
}

export function Callout({
  tone = 'accent',
  action,
  children,
}: {
  tone?: Tone;
  action?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className={`callout tone-${tone}`} role={tone === 'red' ? 'alert' : undefined}>
      {tone === 'red' || tone === 'amber' ? <TriangleAlert /> : <Info />}
      <div className="grow">{children}</div>
      {action}
    </div>
  );
}

/** Keeps a part that fails, or is still loading, from blanking the rest of the window. */
export class Boundary extends Component<{ children: ReactNode }, { failure: { error: unknown } | null }> {
  override state: { failure: { error: unknown } | null } = { failure: null };

  static getDerivedStateFromError(error: unknown) {
    return { failure: { error } };
  }

  override render() {
    const { failure } = this.state;
    if (failure) return <ErrorState error={failure.error} onRetry={() => this.setState({ failure: null })} />;
    return <Suspense fallback={<LoadingState />}>{this.props.children}</Suspense>;
  }
}
