import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { MonitorResult } from '../../shared/api/monitor.ts';
import { plural } from '../../shared/words.ts';
import type { SystemAccess } from '../engine/api/host.ts';
import { createSecretStore } from '../engine/api/secret-store.ts';
import { commandLine } from '../engine/base/command-line.ts';
import { loadHooks } from '../engine/project/crawl-settings.ts';
import { markAlertsRead, watchState } from '../engine/project/monitor-status.ts';
import { withProject } from '../engine/project/open.ts';
import { type MonitorOrder, runMonitor } from '../engine/project/run-monitor.ts';
import { runScheduled } from '../engine/project/run-scheduled.ts';
import { monitorSchedule, scheduleMonitor, unscheduleMonitor } from '../engine/project/schedule.ts';
import { scheduleLine } from '../engine/project/schedule-line.ts';
import { testWebhook } from '../engine/project/test-webhook.ts';
import { EXIT } from './exit-codes.ts';
import { interruptible } from './interrupt.ts';
import { monitorNews, monitorTotals, scheduleText } from './monitor-text.ts';
import { givenSettings } from './read-settings.ts';
import { storedAccess } from './stored-access.ts';
import { note, print, printJson } from './terminal.ts';

export interface MonitorFlags {
  all?: boolean;
  hooks?: string;
  json?: boolean;
  schedule?: 'on' | 'off' | 'status';
  scheduled?: boolean;
  printSchedule?: boolean;
  markRead?: boolean;
  quiet?: boolean;
  testWebhook?: boolean;
}

interface Asked {
  project: string;
  starts: string[];
  flags: MonitorFlags;
  command: Command;
  system: SystemAccess;
}

const show = ({ flags }: Asked, value: unknown, lines: string[]) =>
  flags.json ? printJson(value) : print(lines);

async function printScheduleLine({ project, flags: { hooks } }: Asked): Promise<void> {
  const file = await withProject(project, (db) => resolve(db.name));
  const more = hooks === undefined ? [] : ['--hooks', resolve(hooks)];
  await print([scheduleLine(commandLine(), file, process.platform, more).line]);
}

async function sendTest(asked: Asked, signal: AbortSignal): Promise<void> {
  const given = await givenSettings(asked.command);
  const sent = await withProject(asked.project, (db) => testWebhook(db, given, signal));
  await show(asked, sent, [`${sent.host} took a test message in the ${sent.format} format.`]);
}

async function markRead(asked: Asked): Promise<void> {
  const marked = await withProject(asked.project, markAlertsRead);
  await show(asked, { marked }, [`Marked ${plural(marked, 'alert')} as read.`]);
}

async function orderOf(
  { project, starts, flags, command, system }: Asked,
  signal: AbortSignal,
): Promise<MonitorOrder> {
  const remembered = await givenSettings(command);
  const { downstream, ...hooks } = flags.hooks ? await loadHooks(flags.hooks) : {};
  // A stored password is for the project's own site, and a new start may be on another.
  const overrides = starts.length === 0 ? await storedAccess(system, project, remembered) : {};
  return { file: project, starts, all: flags.all, remembered, overrides, hooks, downstream, signal };
}

async function showResult(asked: Asked, result: MonitorResult): Promise<void> {
  const isQuiet = asked.flags.quiet || asked.flags.scheduled;
  await show(asked, result, [...monitorNews(result), ...(isQuiet ? [] : [monitorTotals(result)])]);
  if (result.newlyBroken.length + result.givenUp.length > 0 || result.siteAlert === 'down')
    process.exitCode = EXIT.failed;
  else if (result.outage) process.exitCode = EXIT.incomplete;
}

async function visit(asked: Asked, signal: AbortSignal): Promise<void> {
  const { project, flags, system } = asked;
  if (flags.scheduled)
    return runScheduled(
      project,
      () => orderOf(asked, signal),
      (result) => showResult(asked, result),
    );
  await showResult(asked, await runMonitor(await orderOf(asked, signal)));
  if (flags.schedule !== 'on') return;
  const hasStoredSecrets = await createSecretStore(system).isOnDisk(resolve(project));
  const state = await withProject(project, watchState);
  note(...scheduleText(await scheduleMonitor(project, state, { hooks: flags.hooks, hasStoredSecrets })));
}

export async function monitor(asked: Asked): Promise<void> {
  const { project, flags } = asked;
  if (flags.schedule === 'off' || flags.schedule === 'status') {
    const schedule = await (flags.schedule === 'off' ? unscheduleMonitor : monitorSchedule)(project);
    return show(asked, schedule, scheduleText(schedule));
  }
  if (flags.printSchedule) return printScheduleLine(asked);
  if (flags.testWebhook) return interruptible((signal) => sendTest(asked, signal));
  if (flags.markRead) return markRead(asked);
  return interruptible((signal) => visit(asked, signal));
}
