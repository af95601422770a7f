import { type BrowserWindow, powerSaveBlocker } from 'electron';
import type { ApiEvent } from '../../shared/api.ts';
import type { CrawlProgress, CrawlSummary } from '../../shared/crawl.ts';
import { plural } from '../../shared/words.ts';

/** Long enough for the user to have turned to something else. */
const LONG_CRAWL_MS = 30_000;
const NO_BAR = -1;

/** Shows the crawl outside the window: a bar on the taskbar or dock, and a notification when a long one ends. */
export function crawlStatus(
  currentWindow: () => BrowserWindow | undefined,
  notify: (title: string, body: string) => void,
): (event: ApiEvent) => void {
  let blocker: number | undefined;
  let since: number | undefined;

  function keepAwake(wanted: boolean) {
    if (wanted) blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker);
      blocker = undefined;
    }
  }

  function show({ state, done, queued }: CrawlProgress) {
    since ??= Date.now();
    keepAwake(state === 'running' || state === 'analysing');
    const mode = state === 'paused' ? 'paused' : 'normal';
    currentWindow()?.setProgressBar(done / Math.max(1, done + queued), { mode });
  }

  function clear() {
    since = undefined;
    keepAwake(false);
    currentWindow()?.setProgressBar(NO_BAR);
  }

  function announce({ state, starts, pages, links }: CrawlSummary) {
    const long = since !== undefined && Date.now() - since >= LONG_CRAWL_MS;
    if (!long || state === 'stopped' || currentWindow()?.isFocused()) return;
    notify(
      state === 'finished' ? 'Crawl finished' : 'Crawl failed',
      `${starts[0]}: ${plural(pages, 'page')}, ${plural(links.broken, 'broken link')}.`,
    );
  }

  return (event) => {
    if (event.name === 'crawl.progress') show(event.data);
    if (event.name === 'crawl.ended') announce(event.data);
    if (event.name === 'crawl.ended' || event.name === 'engine.error') clear();
  };
}
