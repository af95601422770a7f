import { z } from 'zod';
import type { WebhookFormat } from '../config/monitor.ts';
import type { Figure } from '../table.ts';
import { request } from './request.ts';

/** A time during which the monitored site serves no page. */
export interface Outage {
  /** When the monitor first saw it, in milliseconds since the epoch. */
  since: number;
  /** A sentence that says what was last seen. */
  reason: string;
}

/** What one run of the monitor did. */
export interface MonitorResult {
  /** The crawl that the monitor keeps up to date. */
  crawlId: number;
  /** The first start URL of the site that is watched. */
  site: string;
  /** Set for as long as the site is down. */
  outage: Outage | null;
  /** Set in the one run that saw the site go down, or come back. */
  siteAlert: 'down' | 'back' | null;
  visited: number;
  /** Pages that have appeared since the monitor's first round, and pages that differ from their last visit. */
  added: string[];
  changed: string[];
  failed: string[];
  givenUp: string[];
  retired: string[];
  newlyBroken: {
    url: string;
    reason: string;
    statusCode: number | null;
    pagesAffected: number;
    foundOn: string | null;
  }[];
  mended: string[];
  /** Pages that are due and were left for the next run. */
  stillDue: number;
  /** Milliseconds since the epoch. */
  nextDueAt: number | null;
}

/** Whether another run at once would get further. */
export const hasMoreDue = ({ stillDue, visited }: MonitorResult) => stillDue > 0 && visited > 0;

/** Where a test message was taken, and in which format it was written. */
export interface WebhookTest {
  host: string;
  format: WebhookFormat;
}

/** What the window is to tell about a monitored project, which need not be the open one. */
export interface MonitorNews {
  path: string;
  alerts: string[];
  /** Why a run in the background failed. */
  error: string | null;
}

/**
 * With a project's path, the preference that has it monitored while the app is open. It is this user's choice and
 * not the project's: a file that someone sends must not start making requests.
 */
export const WATCH_KEY = 'monitor:';

export interface MonitorStatus {
  /** Null before the first run. */
  site: string | null;
  outage: Outage | null;
  unread: Figure;
  watched: Figure;
  due: Figure;
  changes: Figure;
  newlyBroken: Figure;
  givenUp: Figure;
  retired: Figure;
  nextDueAt: number | null;
  lastRunAt: number | null;
}

/** The system's scheduler starts a project's monitor this often. */
export const EVERY_MINUTES = 15;

export type SchedulerName = 'cron' | 'launchd' | 'Task Scheduler';

/** A project's monitoring by the system's scheduler, on this computer. */
export interface MonitorSchedule {
  scheduler: SchedulerName;
  isOn: boolean;
  /** Null until the scheduler has started it. `outcome` is a sentence: what the run found, or why it failed. */
  lastRun: { at: number; failed: boolean; outcome: string } | null;
}

const all = z.boolean().optional();

export const monitorRequests = {
  'monitor.status': request('quick', { crawlId: z.int() }).returns<MonitorStatus>(),
  /** One batch, or with `all` every page, with a notification for each alert. */
  'monitor.run': request('host', { all }).returns<MonitorResult>(),
  /** The work behind `monitor.run`, which passes the settings that the project file does not hold. */
  'monitor.batch': request('slow', {
    all,
    secrets: z.record(z.string(), z.unknown()),
  }).returns<MonitorResult>(),
  'monitor.unread': request('host', {}).returns<MonitorNews[]>(),
  'monitor.markRead': request('slow', {}).returns<number>(),
  'monitor.testWebhook': request('host', {}).returns<WebhookTest>(),
  /** The work behind `monitor.testWebhook`, which passes the proxy. */
  'monitor.postTest': request('slow', { secrets: z.record(z.string(), z.unknown()) }).returns<WebhookTest>(),
  'monitor.schedule': request('host', {}).returns<{ scheduler: 'cron' | 'Task Scheduler'; line: string }>(),
  'monitor.scheduleState': request('host', {}).returns<MonitorSchedule>(),
  'monitor.setSchedule': request('host', { on: z.boolean() }).returns<MonitorSchedule>(),
};
