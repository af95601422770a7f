import type { MonitorResult } from '../../../shared/api/monitor.ts';
import { EVERY_MINUTES, hasMoreDue } from '../../../shared/api/monitor.ts';
import { messageOf } from '../../../shared/errors.ts';
import { plural } from '../../../shared/words.ts';
import { type MonitorOrder, runMonitor } from './run-monitor.ts';
import { scheduleRecord } from './schedule-record.ts';

/** A run takes no new batch after this long, so that the scheduler's next finds it ended. */
const LONGEST_MS = (EVERY_MINUTES - 2) * 60_000;

function outcomeOf(batches: MonitorResult[]): string {
  const { outage, stillDue = 0 } = batches.at(-1) ?? {};
  if (outage) return `The site is down. ${outage.reason}`;
  const total = (count: (batch: MonitorResult) => number) =>
    batches.reduce((sum, one) => sum + count(one), 0);
  const visited = total((batch) => batch.visited);
  const broken = total(({ newlyBroken }) => newlyBroken.length);
  if (visited + broken === 0) return 'No page was due.';
  const left = stillDue > 0 ? ` ${plural(stillDue, 'more is', 'more are')} due.` : '';
  return `Visited ${plural(visited, 'page')} and found ${plural(broken, 'newly broken link')}.${left}`;
}

/**
 * The run that the system's scheduler starts. It takes batch after batch, which catches up after the computer has
 * slept, and records how it ended. `prepare` is a part of the run, so that its errors are recorded too.
 */
export async function runScheduled(
  project: string,
  prepare: () => Promise<MonitorOrder>,
  onBatch: (result: MonitorResult) => Promise<void>,
): Promise<void> {
  const [at, record] = [Date.now(), await scheduleRecord(project)];
  const save = (failed: boolean, outcome: string) =>
    record.update(() => ({ lastRun: { at, failed, outcome } }));
  const batches: MonitorResult[] = [];
  try {
    const order = await prepare();
    for (let isBehind = true; isBehind && Date.now() - at < LONGEST_MS; ) {
      const result = await runMonitor(order);
      batches.push(result);
      await onBatch(result);
      isBehind = hasMoreDue(result);
    }
  } catch (error) {
    await save(true, messageOf(error));
    throw error;
  }
  await save(false, outcomeOf(batches));
}
