import type { z } from 'zod';
import { auditRequests } from './api/audit.ts';
import { customRequests } from './api/custom.ts';
import { deliverableRequests } from './api/deliverables.ts';
import { googleRequests } from './api/google.ts';
import { graphRequests } from './api/graph.ts';
import { historyRequests } from './api/history.ts';
import { inspectorRequests } from './api/inspector.ts';
import { logRequests } from './api/logs.ts';
import { measureRequests } from './api/measure.ts';
import { type MonitorNews, monitorRequests } from './api/monitor.ts';
import { overviewRequests } from './api/overview.ts';
import { planRequests } from './api/plan.ts';
import { projectRequests } from './api/projects.ts';
import { mapRequests } from './api/redirect-map.ts';
import { roleRequests } from './api/roles.ts';
import { rulesRequests } from './api/rules.ts';
import { searchRequests } from './api/search.ts';
import { tableRequests } from './api/tables.ts';
import { trafficRequests } from './api/traffic.ts';
import type { CrawlProgress, CrawlSummary, DocumentSummary } from './crawl.ts';

/** Every request that the window can make, over Electron's IPC or the loopback server alike. */
export const REQUESTS = {
  ...projectRequests,
  ...monitorRequests,
  ...historyRequests,
  ...planRequests,
  ...mapRequests,
  ...tableRequests,
  ...deliverableRequests,
  ...customRequests,
  ...inspectorRequests,
  ...overviewRequests,
  ...rulesRequests,
  ...trafficRequests,
  ...googleRequests,
  ...logRequests,
  ...measureRequests,

  ...graphRequests,
  ...auditRequests,
  ...roleRequests,
  ...searchRequests,
};

export type Requests = typeof REQUESTS;
export type RequestName = keyof Requests;
export type ArgsOf<Name extends RequestName> = z.input<Requests[Name]['args']>;
export type ResultOf<Name extends RequestName> = Required<Requests[Name]>['result'];

/** What the desktop's native menu can ask of the window. */
export type MenuCommand =
  | 'new-project'
  | 'open-project'
  | 'export'
  | 'palette'
  | 'settings'
  | 'about'
  | 'assistant'
  | 'crawl-again'
  | 'pause-resume'
  | 'stop';

export interface Events {
  /** `app.state` would now answer differently. */
  'app.changed': null;
  /** Stored results changed: queries on them are stale. */
  'data.changed': null;
  'crawl.progress': CrawlProgress;
  'crawl.documents': DocumentSummary[];
  'crawl.ended': CrawlSummary;
  /** Work that no request waits for has failed. What was stored is intact. */
  'engine.error': { message: string };
  'job.progress': { jobId: string; done: number; total: number | null };
  'monitor.news': MonitorNews;
  'menu.command': MenuCommand;
}

export type ApiEvent = { [Name in keyof Events]: { name: Name; data: Events[Name] } }[keyof Events];

export interface Api {
  /** A `jobId` of the caller's choosing names a slow request in `job.progress` and `job.cancel`. */
  call<Name extends RequestName>(name: Name, args: ArgsOf<Name>, jobId?: string): Promise<ResultOf<Name>>;
  /** Answers the function that ends the subscription. */
  subscribe(listener: (event: ApiEvent) => void): () => void;
}
