import { resolve } from 'node:path';
import type { MonitorSchedule } from '../../../shared/api/monitor.ts';
import { SiteloupeError } from '../../../shared/errors.ts';
import { commandLine } from '../base/command-line.ts';
import { dataFolder } from '../base/data-folder.ts';
import { cron } from '../base/scheduler/cron.ts';
import { launchd } from '../base/scheduler/launchd.ts';
import type { Scheduler } from '../base/scheduler/scheduler.ts';
import { taskScheduler } from '../base/scheduler/task-scheduler.ts';
import { requireGranted } from '../store/trust/grants.ts';
import type { WatchState } from './monitor-status.ts';
import { scheduleRecord } from './schedule-record.ts';

/** cron and launchd start a job without these. They lead it to the proxy and, on Linux, to the key store. */
const CARRIED = /^(https?_proxy|no_proxy|XDG_(CURRENT_DESKTOP|RUNTIME_DIR)|DBUS_SESSION_BUS_ADDRESS)$/i;

const systemScheduler = (): Scheduler =>
  process.platform === 'win32' ? taskScheduler : process.platform === 'darwin' ? launchd : cron;

/** A proxy's address with a password is left out, since other users can read a job's command. */
function carriedVariables(): Record<string, string> {
  const carried = Object.entries(process.env).flatMap(([name, value = '']) =>
    CARRIED.test(name) && !value.includes('@') ? [[name, value] as const] : [],
  );
  return Object.fromEntries(carried);
}

export interface ScheduleOrder {
  /** The data folder. */
  home?: string;
  /** The path of a module of hooks. */
  hooks?: string;
  /** Whether the scheduled program can read the project's passwords from the key store. */
  hasStoredSecrets?: boolean;
}

export async function monitorSchedule(project: string, home?: string): Promise<MonitorSchedule> {
  const [scheduler, record] = [systemScheduler(), await scheduleRecord(project, home)];
  const isOn = record.exists() && (await scheduler.has(record.id));
  return { scheduler: scheduler.name, isOn, lastRun: isOn ? (await record.read()).lastRun : null };
}

/** Refuses a project whose every scheduled run would fail. */
function requireRunnable(
  file: string,
  { site, permissions, hasSecrets }: WatchState,
  order: ScheduleOrder,
): void {
  if (site === null) throw new SiteloupeError('input', `${file} has no site to monitor yet; crawl it first.`);
  requireGranted(file, permissions);
  if (hasSecrets && !order.hasStoredSecrets) {
    throw new SiteloupeError(
      'input',
      'A scheduled run could not read this project’s password. Only the desktop app keeps one, in the system’s key store; elsewhere give it as env:NAME.',
    );
  }
}

/** Has the system's scheduler run the project's monitor. */
export async function scheduleMonitor(
  project: string,
  state: WatchState,
  order: ScheduleOrder = {},
): Promise<MonitorSchedule> {
  const { home = dataFolder(), hooks } = order;
  const file = resolve(project);
  requireRunnable(file, state, order);
  const record = await scheduleRecord(file, home);
  const wasOn = record.exists();
  await record.update((known) => known);
  await systemScheduler()
    .add({
      id: record.id,
      description: `Siteloupe monitors ${file}`,
      command: [
        ...commandLine(),
        'monitor',
        file,
        '--scheduled',
        ...(hooks ? ['--hooks', resolve(hooks)] : []),
      ],
      environment: { ...carriedVariables(), SITELOUPE_HOME: home },
    })
    .catch(async (error) => {
      if (!wasOn) await record.remove();
      throw error;
    });
  return monitorSchedule(file, home);
}

/** Takes the project out of the system's scheduler. Its file need not exist any more. */
export async function unscheduleMonitor(project: string, home?: string): Promise<MonitorSchedule> {
  const record = await scheduleRecord(project, home);
  await systemScheduler().remove(record.id);
  await record.remove();
  return monitorSchedule(project, home);
}
