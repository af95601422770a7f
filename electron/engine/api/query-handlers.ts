import type { Requests } from '../../../shared/api.ts';
import { auditHandlers } from './audit.ts';
import { customHandlers } from './custom.ts';
import { deliverableHandlers } from './deliverables.ts';
import { graphHandlers } from './graph.ts';
import type { QueryHandlers } from './handler.ts';
import { historyHandlers } from './history.ts';
import { inspectorHandlers } from './inspector.ts';
import { monitorHandlers } from './monitor.ts';
import { overviewHandlers } from './overview.ts';
import { planHandlers } from './plan.ts';
import { projectQueries } from './project-queries.ts';
import { rulesHandlers } from './rules.ts';
import { tableHandlers } from './tables.ts';
import { trafficHandlers } from './traffic.ts';

/** Every request that a worker thread answers. One without a handler is a type error here. */
export const queryHandlers: QueryHandlers<Requests> = {
  ...projectQueries,
  ...monitorHandlers,
  ...historyHandlers,
  ...planHandlers,
  ...tableHandlers,
  ...deliverableHandlers,
  ...customHandlers,
  ...auditHandlers,
  ...inspectorHandlers,
  ...overviewHandlers,
  ...rulesHandlers,
  ...trafficHandlers,
  ...graphHandlers,
};
