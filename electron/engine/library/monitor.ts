import { z } from 'zod';
import type { MonitorResult, MonitorSchedule, WebhookTest } from '../../../shared/api/monitor.ts';
import { parseOverrides } from '../../../shared/config.ts';
import { validate } from '../../../shared/validate.ts';
import type { Hooks } from '../project/crawl/types.ts';
import type { Delivery } from '../project/run-monitor.ts';
import { checkOptions, filePath, type RequestOptions, startList } from './options.ts';

export interface MonitorOptions extends RequestOptions, Hooks {
  /** Creates the project if it does not exist, and otherwise adds to its start URLs. */
  starts?: string | readonly string[];
  /** Visits every page and checks every link now, whether or not they are due. */
  all?: boolean;
  /** Called for each visit after it is committed, and at least once even if the process is killed. */
  downstream?(delivery: Delivery): unknown;
}

/** Visits one batch of a project's due pages. Settings given here are kept in the project for later runs. */
export async function monitor(project: string, options: MonitorOptions = {}): Promise<MonitorResult> {
  const { starts, all, downstream, signal, pageReady, extractContent, ...settings } = options;
  checkOptions('function', { downstream });
  checkOptions('boolean', { all });
  checkOptions('signal', { signal });
  const remembered = parseOverrides(settings);
  const { runMonitor } = await import('../project/run-monitor.ts');
  return runMonitor({
    file: filePath(project),
    starts: starts === undefined ? [] : startList(starts),
    all,
    remembered,
    hooks: { pageReady, extractContent },
    downstream,
    signal,
  });
}

/** Posts a test message to the project's webhook, or to the one given. No setting is kept. */
export async function testWebhook(project: string, options: RequestOptions = {}): Promise<WebhookTest> {
  const { signal, ...settings } = options;
  checkOptions('signal', { signal });
  const given = parseOverrides(settings);
  const { withProject } = await import('../project/open.ts');
  const webhooks = await import('../project/test-webhook.ts');
  return withProject(filePath(project), (db) => webhooks.testWebhook(db, given, signal));
}

/** Marks the monitor's alerts as read, and answers how many had not been. */
export async function markAlertsRead(project: string): Promise<number> {
  const { withProject } = await import('../project/open.ts');
  const status = await import('../project/monitor-status.ts');
  return withProject(filePath(project), status.markAlertsRead);
}

/** Has Task Scheduler, launchd or cron run the project's monitor. `hooks` is the path of a module. */
export async function scheduleMonitor(
  project: string,
  options: { hooks?: string } = {},
): Promise<MonitorSchedule> {
  const order = validate('The options', z.strictObject({ hooks: z.string().optional() }), options);
  const { withProject } = await import('../project/open.ts');
  const { watchState } = await import('../project/monitor-status.ts');
  const state = await withProject(filePath(project), watchState);
  return (await import('../project/schedule.ts')).scheduleMonitor(filePath(project), state, order);
}

export async function unscheduleMonitor(project: string): Promise<MonitorSchedule> {
  return (await import('../project/schedule.ts')).unscheduleMonitor(filePath(project));
}

/** Whether the project is scheduled on this computer, and how its last scheduled run ended. */
export async function monitorSchedule(project: string): Promise<MonitorSchedule> {
  return (await import('../project/schedule.ts')).monitorSchedule(filePath(project));
}
