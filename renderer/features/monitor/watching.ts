import { z } from 'zod';
import type { MonitorResult } from '../../../shared/api/monitor.ts';
import { is } from '../../../shared/table.ts';
import { api } from '../../app/api.ts';
import { plural, readableUrl } from '../../app/format.ts';
import { showView } from '../../app/navigation.ts';
import { readPreference, usePreference } from '../../app/preferences.ts';
import { callWithToast, refreshQueries } from '../../app/queries.ts';
import { appState, currentCrawl, siteOrigin, useProject } from '../../app/state.ts';
import { createStore } from '../../app/store.ts';
import { toast, toastError } from '../../app/toasts.ts';

const EVERY_MS = 60_000;
const flag = z.boolean();
/** A choice of this user's, not of the project's: a file that someone sends must not start making requests. */
const keyOf = (path: string | undefined) => `monitor:${path}`;

export const useWatching = () => usePreference(keyOf(useProject()?.path), flag, false);
export const running = createStore(false);

function isWanted(): boolean {
  const state = appState.get();
  return (
    state?.project != null && state.progress === null && readPreference(keyOf(state.project.path)) === true
  );
}

/** Raises an alert for links that have newly broken. Otherwise says that all is well, unless `quiet`. */
function tell({ visited, newlyBroken }: MonitorResult, quiet: boolean) {
  refreshQueries();
  const [first, ...more] = newlyBroken;
  const run = () => showView({ report: 'monitor-events', filters: [is('event', 'broken')] });
  if (first) {
    // Naming the link keeps one alert from replacing an earlier one that has not been seen.
    const which = `${readableUrl(first.url, siteOrigin(currentCrawl()))}${more.length > 0 ? ' and more' : ''}`;
    toast(`${plural(newlyBroken.length, 'newly broken link')}: ${which}`, {
      kind: 'alert',
      action: { label: 'Show', run },
    });
  } else if (!quiet)
    toast(visited > 0 ? `Visited ${plural(visited, 'page')}; nothing newly broken` : 'Nothing is due');
}

async function alone(work: () => Promise<void>) {
  if (running.get()) return;
  running.set(true);
  await work().catch(toastError);
  running.set(false);
}

/** One batch, and while the project is being watched, further ones for as long as pages are due. */
export const runDueWork = (asked: boolean) =>
  alone(async () => {
    let visited = 0;
    for (let more = true; more; ) {
      const result = await api.call('monitor.run', {});
      visited += result.visited;
      more = result.stillDue > 0 && isWanted();
      tell({ ...result, visited }, !asked || more);
    }
  });

export const checkEverything = () =>
  alone(async () => {
    const result = await callWithToast('Checking every page and link…', 'monitor.run', { all: true });
    if (result) tell(result, false);
  });

export function watchInBackground(): void {
  setInterval(() => isWanted() && runDueWork(false), EVERY_MS);
}
