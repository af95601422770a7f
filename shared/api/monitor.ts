import { z } from 'zod';
import type { Figure } from '../table.ts';
import { request } from './request.ts';

/** What one run of the monitor did. */
export interface MonitorResult {
  /** The crawl that the monitor keeps up to date. */
  crawlId: number;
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

export interface MonitorStatus {
  watched: Figure;
  due: Figure;
  changes: Figure;
  newlyBroken: Figure;
  givenUp: Figure;
  retired: Figure;
  nextDueAt: number | null;
  lastRunAt: number | null;
}

const all = z.boolean().optional();

export const monitorRequests = {
  'monitor.status': request('quick', { crawlId: z.int() }).returns<MonitorStatus>(),
  /** One batch, or with `all` every page, with a notification when it finds newly broken links. */
  'monitor.run': request('host', { all }).returns<MonitorResult>(),
  /** The work behind `monitor.run`, which passes the settings that the project file does not hold. */
  'monitor.batch': request('slow', {
    all,
    secrets: z.record(z.string(), z.unknown()),
  }).returns<MonitorResult>(),
  'monitor.schedule': request('host', {}).returns<{ scheduler: 'cron' | 'Task Scheduler'; line: string }>(),
};
