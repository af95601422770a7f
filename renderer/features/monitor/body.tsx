import { Activity, RefreshCw, Send, Settings } from 'lucide-react';
import type { MonitorStatus } from '../../../shared/api/monitor.ts';
import { api } from '../../app/api.ts';
import { formatTime } from '../../app/format.ts';
import { navigate } from '../../app/navigation.ts';
import { useApiQuery } from '../../app/queries.ts';
import { useCrawl } from '../../app/state.ts';
import { useStore } from '../../app/store.ts';
import { toastError } from '../../app/toasts.ts';
import { Button } from '../../components/button.tsx';
import { CountLink } from '../../components/count-link.tsx';
import { Checkbox } from '../../components/fields.tsx';
import { EmptyState } from '../../components/states.tsx';
import { ReportScreen } from '../../table/report-screen.tsx';
import { RunWhileClosed } from './run-while-closed.tsx';
import { checkEverything, runDueWork, running, sendTest, useWatching } from './watching.ts';

const FIGURES = [
  ['unread', 'Unread alerts', 'Broken links and outages that have not been marked as read'],
  ['watched', 'Watched', 'Pages that are revisited'],
  ['due', 'Due now', 'Pages whose next visit is due'],
  ['changes', 'Changes', 'Visits that found a page changed'],
  ['newlyBroken', 'Links that broke', 'Since monitoring began'],
  ['givenUp', 'Given up', 'Pages that failed several times in a row, and are no longer revisited'],
  ['retired', 'Retired', 'Pages that nothing has linked for a long time, and are no longer revisited'],
] as const;

function Summary({ status }: { status: MonitorStatus }) {
  const { site, outage, unread, lastRunAt, nextDueAt, due } = status;
  const hasWebhook = Boolean(useApiQuery('settings.get', {}).data?.webhook);
  const busy = useStore(running);
  const times = [
    site,
    busy ? 'Visiting pages…' : lastRunAt !== null && `Last run ${formatTime(lastRunAt)}`,
    nextDueAt !== null && due.count === 0 && `next page due ${formatTime(nextDueAt)}`,
  ];
  return (
    <section className="screen-strip row" aria-label="Monitor status">
      <div className="grow stack tight">
        <div className="row wrap spaced">
          {FIGURES.map(([key, label, meaning]) => (
            <span key={key} title={meaning}>
              <span className="muted">{label}</span> <CountLink {...status[key]} />
            </span>
          ))}
        </div>
        <p className="muted">{times.filter(Boolean).join(' · ')}</p>
        {outage && (
          <p className="field-error" role="alert">
            The site has been down since {formatTime(outage.since)}. {outage.reason}
          </p>
        )}
      </div>
      {unread.count > 0 && (
        <Button onClick={() => void api.call('monitor.markRead', {}).catch(toastError)}>Mark as read</Button>
      )}
      {hasWebhook ? (
        <Button icon={Send} title="Post a test message to the webhook" onClick={sendTest}>
          Send a test
        </Button>
      ) : (
        <Button icon={Send} onClick={() => navigate('settings', { search: 'webhook' })}>
          Add a webhook
        </Button>
      )}
      <RunWhileClosed />
    </section>
  );
}

export function Body() {
  const status = useApiQuery('monitor.status', { crawlId: useCrawl().id }, { keepPrevious: true }).data;
  const [watching, setWatching] = useWatching();
  const busy = useStore(running);

  function watch(on: boolean) {
    setWatching(on);
    if (on) void runDueWork();
  }

  const begun = Boolean(status?.watched.count || status?.lastRunAt);
  const empty = begun ? (
    <EmptyState title="Nothing has changed" icon={Activity}>
      A link that breaks, or a page that changes, is listed here once the monitor has seen it.
    </EmptyState>
  ) : (
    <EmptyState
      title="Nothing is being monitored yet"
      icon={Activity}
      action={
        <Button variant="primary" busy={busy} onClick={() => watch(true)}>
          Start monitoring
        </Button>
      }
    >
      The monitor revisits each page about as often as it changes, and tells you when a link breaks or the
      site goes down.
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
      above={begun && status && <Summary status={status} />}
    />
  );
}
