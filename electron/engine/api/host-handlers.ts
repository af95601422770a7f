import type { Requests } from '../../../shared/api.ts';
import type { CoreContext } from '../app/core.ts';
import { appHandlers } from './app.ts';
import { crawlHandlers } from './crawls.ts';
import type { HostHandlers } from './handler.ts';
import { historyHostHandlers } from './history-host.ts';
import { monitorHostHandlers } from './monitor-host.ts';
import { projectHandlers } from './projects.ts';

/** Every request that the host's thread answers. One without a handler is a type error here. */
export const hostHandlers: HostHandlers<Requests, CoreContext> = {
  ...appHandlers,
  ...monitorHostHandlers,
  ...historyHostHandlers,
  ...projectHandlers,
  ...crawlHandlers,
};
