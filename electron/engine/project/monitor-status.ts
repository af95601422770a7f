import type { MonitorStatus } from '../../../shared/api/monitor.ts';
import { maskedKeys } from '../../../shared/config/secrets.ts';
import { purposeOf } from '../../../shared/crawl-history.ts';
import type { Filter } from '../../../shared/table.ts';
import { countUnread, markAlertsRead } from '../features/monitor/alerts.ts';
import { crawlToMonitor } from '../features/monitor/monitor-crawl.ts';
import { dueFigures } from '../features/monitor/schedule.ts';
import { analysisState } from '../store/analysis-results.ts';
import { listCrawls } from '../store/crawls.ts';
import { currentOutage } from '../store/outage.ts';
import { projectSettings, readMeta } from '../store/project-meta.ts';
import type { Db } from '../store/sqlite.ts';
import { projectPermissions } from '../store/trust/project-trust.ts';
import { ensureAnalysed } from './analyse.ts';
import { figure } from './reports.ts';

export { markAlertsRead };

const monitorCrawlOf = (db: Db) => listCrawls(db).find((crawl) => purposeOf(crawl) === 'monitor');

/** What a host needs to know about a project that it watches and may not have open. */
export const watchState = (db: Db) => ({
  site: crawlToMonitor(db)?.starts[0] ?? null,
  unread: countUnread(db),
  permissions: projectPermissions(db),
  hasSecrets: maskedKeys(projectSettings(db)).length > 0,
});

export type WatchState = ReturnType<typeof watchState>;

/** Analyses what the monitor's runs have stored since the last analysis, and answers whether there was anything. */
export function analyseMonitorCrawl(db: Db): boolean {
  const crawl = monitorCrawlOf(db);
  if (!crawl || analysisState(db, crawl.id).analysed) return false;
  ensureAnalysed(db, crawl.id);
  return true;
}

export function monitorStatus(db: Db, crawlId: number): MonitorStatus {
  const where = (report: string, column: string, value: Filter['value']) =>
    figure(db, crawlId, { report, filters: [{ column, operator: 'is', value }] });
  const lastRunAt = readMeta(db, 'monitoredAt');
  return {
    site: monitorCrawlOf(db)?.starts[0] ?? null,
    outage: currentOutage(db),
    unread: where('monitor-events', 'unread', true),
    watched: where('monitor-pages', 'state', 'active'),
    due: where('monitor-pages', 'due', true),
    givenUp: where('monitor-pages', 'state', 'given-up'),
    retired: where('monitor-pages', 'state', 'retired'),
    changes: where('monitor-events', 'event', 'changed'),
    newlyBroken: where('monitor-events', 'event', 'broken'),
    nextDueAt: dueFigures(db, Date.now()).nextDueAt,
    lastRunAt: typeof lastRunAt === 'number' ? lastRunAt : null,
  };
}
