import { Activity, RefreshCw, Settings } from 'lucide-react';

import type { MonitorStatus } from '../../../shared/api/monitor.ts';
import { formatTime } from '../../app/format.ts';
import { navigate } from '../../app/navigation.ts';
import { useApiQuery } from '../../app/queries.ts';
import { useCrawl } from '../../app/state.ts';
import { useStore } from '../../app/store.ts';
import { Button } from '../../components/button.tsx';
import { CountLink } from '../../components/count-link.tsx';
import { Checkbox } from '../../components/fields.tsx';
import { EmptyState } from '../../components/states.tsx';
import { ReportScreen } from '../../table/report-screen.tsx';
import { ScheduleLine } from './schedule-line.tsx';
import { checkEverything, runDueWork, running, useWatching } from './watching.ts';
import './monitor.css';

const FIGURES = [
  ['watched', 'Watched'],
  ['due', 'Due now'],
  ['changes', 'Changes'],
  ['newlyBroken', 'Links that broke'],
  ['givenUp', 'Given up'],
  ['retired', 'Retired'],
] as const;

function Summary({ status }: { status: MonitorStatus }) {
  const { lastRunAt, nextDueAt, due } = status;
  return (
    <section className="screen-strip stack tight" aria-label="Monitor status">
      <div className="row wrap spaced">
        {FIGURES.map(([key, label]) => (
          <span key={key}>
            <span className="muted">{label}</span> <CountLink {...status[key]} />
          </span>
        ))}
        <span className="muted">
          {lastRunAt !== null && `Last run ${formatTime(lastRunAt)}`}
          {nextDueAt !== null && due.count === 0 && ` · next page due ${formatTime(nextDueAt)}`}
        </span>
      </div>
      <ScheduleLine />
    </section>
  );
}

export function Body() {
  const status = useApiQuery('monitor.status', { crawlId: useCrawl().id }, { keepPrevious: true }).data;
  const [watching, setWatching] = useWatching();
  const busy = useStore(running);

  function watch(on: boolean) {
    setWatching(on);
    if (on) void runDueWork(true);
  }

  const empty = (
    <EmptyState
      title="Nothing is being monitored yet"
      icon={Activity}
      action={
        <Button variant="primary" busy={busy} onClick={() => watch(true)}>
          Start monitoring
        </Button>
      }
    >
      The monitor revisits each page about as often as it changes, and tells you when a link breaks.
    </EmptyState>
  );
  return (
    <ReportScreen
      title="Monitor"
      tabs={[
        { report: 'monitor-events', label: 'What changed', empty },
        { report: 'monitor-pages', label: 'Schedule', empty },
      ]}
      actions={
        <>
          <Checkbox label="Run while Siteloupe is open" checked={watching} onChange={watch} />
          <Button
            icon={RefreshCw}
            busy={busy}
            title="Visit every page and check every link, whether or not they are due"
            onClick={checkEverything}
          >
            Check everything now
          </Button>
          <Button icon={Settings} onClick={() => navigate('settings', { search: 'monitoring' })}>
            Intervals
          </Button>
        </>
      }
      above={status && <Summary status={status} />}
    />
  );
}
