import { z } from 'zod';
import { api } from '../../app/api.ts';
import { plural } from '../../app/format.ts';
import { showView } from '../../app/navigation.ts';
import { readPreference, usePreference } from '../../app/preferences.ts';
import { refreshQueries } from '../../app/queries.ts';
import { appState, useProject } from '../../app/state.ts';
import { createStore } from '../../app/store.ts';
import { toast, toastError } from '../../app/toasts.ts';
import { is } from '../../table/row-links.ts';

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

/** One batch, and while the project is being watched, further ones for as long as pages are due. */
export async function runDueWork(asked: boolean): Promise<void> {
  if (running.get()) return;
  running.set(true);
  try {
    for (let more = true; more; ) {
      const { visited, newlyBroken, stillDue } = await api.call('monitor.run', {});
      refreshQueries();
      const show = () =>
        showView({
          report: 'monitor-events',
          filters: [is('event', 'broken')],
        });
      more = stillDue > 0 && isWanted();
      if (newlyBroken.length > 0)
        toast(plural(newlyBroken.length, 'newly broken link'), {
          kind: 'alert',
          action: { label: 'Show', run: show },
        });
      else if (asked && !more)
        toast(visited > 0 ? `Visited ${plural(visited, 'page')}; nothing newly broken` : 'Nothing is due');
    }
  } catch (error) {
    toastError(error);
  } finally {
    running.set(false);
  }
}

export function watchInBackground(): void {
  setInterval(() => isWanted() && runDueWork(false), EVERY_MS);
}
