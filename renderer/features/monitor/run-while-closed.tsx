import { CalendarClock, TriangleAlert } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { MonitorSchedule } from '../../../shared/api/monitor.ts';
import { EVERY_MINUTES } from '../../../shared/api/monitor.ts';
import { messageOf } from '../../../shared/errors.ts';
import { api } from '../../app/api.ts';
import { formatTime } from '../../app/format.ts';
import { useApiQuery } from '../../app/queries.ts';
import { Button } from '../../components/button.tsx';
import { Popover } from '../../components/menu.tsx';

/** A scheduled run is another process, which tells the window nothing. */
const REFRESH_MS = 30_000;

function LastRun({ lastRun }: Pick<MonitorSchedule, 'lastRun'>) {
  if (!lastRun) return <p className="muted">It has not started a run yet.</p>;
  return (
    <p className={lastRun.failed ? 'field-error wrap-anywhere' : 'muted'}>
      The last run, {formatTime(lastRun.at)}
      {lastRun.failed && ', failed'}: {lastRun.outcome}
    </p>
  );
}

export function RunWhileClosed() {
  const { data, error, refetch } = useApiQuery('monitor.scheduleState', {}, { live: false });
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  useEffect(() => {
    const timer = setInterval(refetch, REFRESH_MS);
    return () => clearInterval(timer);
  }, [refetch]);

  async function turn(on: boolean) {
    setBusy(true);
    setRefusal(null);
    await api.call('monitor.setSchedule', { on }).catch((thrown) => setRefusal(messageOf(thrown)));
    await refetch();
    setBusy(false);
  }

  const problem = refusal ?? error?.message;
  const state = data?.lastRun?.failed ? 'failed' : data?.isOn ? 'on' : 'off';
  return (
    <Popover
      label="Monitoring while Siteloupe is closed"
      align="end"
      trigger={
        <Button icon={state === 'failed' ? TriangleAlert : CalendarClock} onClick={() => void refetch()}>
          Run while closed{data && `: ${state}`}
        </Button>
      }
    >
      <div className="stack popover-text">
        {data && (
          <>
            <p>
              {data.scheduler} {data.isOn ? 'visits' : 'can visit'} the due pages every {EVERY_MINUTES}{' '}
              minutes, also while Siteloupe is closed. It catches up after the computer has slept.
            </p>
            {data.isOn && <LastRun lastRun={data.lastRun} />}
            <Button
              variant={data.isOn ? undefined : 'primary'}
              busy={busy}
              onClick={() => void turn(!data.isOn)}
            >
              {data.isOn ? 'Turn off' : 'Turn on'}
            </Button>
          </>
        )}
        {problem && (
          <p className="field-error" role="alert">
            {problem}
          </p>
        )}
      </div>
    </Popover>
  );
}
