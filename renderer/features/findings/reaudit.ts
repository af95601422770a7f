import { api } from '../../app/api.ts';
import { refreshQueries } from '../../app/queries.ts';
import { currentCrawl } from '../../app/state.ts';
import { createStore } from '../../app/store.ts';
import { toastError } from '../../app/toasts.ts';

export const auditing = createStore(false);
let wanted = false;

/** Audits the crawl on show with the project's settings. Changes made meanwhile share one further audit. */
export async function auditAgain(): Promise<void> {
  wanted = true;
  if (auditing.get()) return;
  auditing.set(true);
  while (wanted) {
    wanted = false;
    const crawl = currentCrawl();
    if (crawl) await api.call('audit.rerun', { crawlId: crawl.id }).catch(toastError);
    refreshQueries();
  }
  auditing.set(false);
}
