import { RefreshCw, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { plural } from '../app/format.ts';
import { isUnderWay, useCrawl } from '../app/state.ts';
import { Button } from '../components/button.tsx';
import { EmptyState, ErrorState, LoadingState, ProgressBar } from '../components/states.tsx';
import type { Rows } from './use-rows.ts';

export function RowCount({ rows: { count, pending, entries } }: { rows: Rows }) {
  const text = count === null ? `At least ${plural(entries.size, 'row')}` : plural(count, 'row');
  return <span className="count row-count">{pending ? '' : text}</span>;
}

interface StatusProps {
  rows: Rows;
  empty: ReactNode;
  /** Set when the user has narrowed the view. */
  onClear?(): void;
}

function cover({ rows, empty, onClear }: StatusProps, underWay: boolean): ReactNode {
  const { loader, pending, scan } = rows;
  if (!pending && rows.lines.count > 0) return null;
  if (rows.error) return <ErrorState error={rows.error} onRetry={() => loader.load()} />;
  if (scan)
    return (
      <LoadingState label="Looking through every link…" progress={scan} onCancel={() => loader.cancel()} />
    );
  if (rows.cancelled) {
    return (
      <EmptyState
        title="Cancelled"
        icon={SearchX}
        action={<Button onClick={() => loader.load()}>Run again</Button>}
      >
        This view needs a pass over every link. Filters on the source, the target or the verdict answer at
        once.
      </EmptyState>
    );
  }
  if (pending) return rows.view ? null : <LoadingState />;
  if (onClear) {
    return (
      <EmptyState
        title="No rows match"
        icon={SearchX}
        action={<Button onClick={onClear}>Clear filters and search</Button>}
      >
        Nothing passes this search and these filters.
      </EmptyState>
    );
  }
  if (underWay) return <EmptyState title="None so far">Rows appear here as the crawl finds them.</EmptyState>;
  return empty ?? <EmptyState title="No rows">This crawl found nothing of this kind.</EmptyState>;
}

function note({ loader, scan, error, behind, cancelled }: Rows): ReactNode {
  const again = (label: string) => (
    <Button size="compact" icon={RefreshCw} onClick={() => loader.load()}>
      {label}
    </Button>
  );
  if (error)
    return (
      <>
        {messageOf(error)}
        {again('Try again')}
      </>
    );
  if (scan) {
    return (
      <>
        Looking through every link
        <ProgressBar label="Looking through every link" {...scan} />
        <Button size="compact" onClick={() => loader.cancel()}>
          Cancel
        </Button>
      </>
    );
  }
  if (cancelled) return <>Cancelled before the end{again('Run again')}</>;
  return behind && <>There are newer results{again('Show')}</>;
}

/** What stands over the rows: a whole state when there are none to show, else a small note. */
export function TableStatus(props: StatusProps) {
  const covering = cover(props, isUnderWay(useCrawl()));
  if (covering) return <div className="grid-cover">{covering}</div>;
  const floating = note(props.rows);
  return floating ? (
    <div className="grid-note" role="status">
      {floating}
    </div>
  ) : null;
}
