import { existsSync } from 'node:fs';
import { hasMoreDue, type MonitorNews, type MonitorResult, WATCH_KEY } from '../../../shared/api/monitor.ts';
import { secretsOf } from '../../../shared/config/secrets.ts';
import { messageOf } from '../../../shared/errors.ts';
import { plural } from '../../../shared/words.ts';
import { inTurn } from '../base/in-turn.ts';
import { confirmPermissions } from '../project/trust.ts';
import type { CrawlSlot } from './crawl-slot.ts';
import type { createEventBatcher } from './event-batcher.ts';
import type { HostServices } from './host.ts';
import type { ProjectSettings } from './project-settings.ts';
import { createQueryThreads, type QueryThreads } from './query-threads.ts';

const FIRST_AFTER_MS = 5000;
const EVERY_MS = 60_000;
/** Resting this many times as long as an analysis took keeps a large open project from being analysed all day. */
const REST_FACTOR = 20;

interface Parts {
  host: HostServices;
  events: ReturnType<typeof createEventBatcher>;
  threads: QueryThreads;
  slot: CrawlSlot;
  settings: ProjectSettings;
  workspace: { readonly current: string | null };
  preferences: { read(): Promise<Record<string, unknown>> };
}

function alertsOf({ site, siteAlert, newlyBroken }: MonitorResult): string[] {
  const [first, ...more] = newlyBroken.map(({ url }) => url.replace(URL.parse(site)?.origin ?? '', ''));
  const which = `${first}${more.length > 0 ? ' and more' : ''}`;
  return [
    ...(siteAlert ? [`${site} is ${siteAlert}`] : []),
    // Naming the link keeps one alert from replacing an earlier one that has not been seen.
    ...(first ? [`${plural(newlyBroken.length, 'newly broken link')}: ${which}`] : []),
  ];
}

/** Tells the window and the system what a run found. */
function announce({ host, events }: Parts, path: string, result: MonitorResult): void {
  const alerts = alertsOf(result);
  if (alerts.length === 0) return;
  host.notify?.(`Monitoring ${result.site}`, alerts.join('\n'));
  events.emit({ name: 'monitor.news', data: { path, alerts, error: null } });
}

/** Runs the due work of every project that this user has ticked, whichever is open, for as long as the engine lives. */
export function watchProjects(core: Parts) {
  const { events, preferences, settings, slot, workspace } = core;
  // These threads are apart from the window's, which closing a project waits for.
  const threads = createQueryThreads(() => {});
  const errors = new Map<string, string>();
  const turn = inTurn();
  let running: string | null = null;
  let restsUntil = 0;
  let isClosed = false;
  const stop = () => threads.quick().notify('stopMonitor', null);

  async function watched(): Promise<string[]> {
    return Object.entries(await preferences.read())
      .filter(([key, value]) => key.startsWith(WATCH_KEY) && value === true)
      .map(([key]) => key.slice(WATCH_KEY.length))
      .filter((file) => existsSync(file));
  }

  async function visit(file: string): Promise<MonitorResult> {
    const { site, permissions } = await threads.quick().call('monitorState', file);
    // Nobody is asked in the background: what has not been allowed is refused.
    await confirmPermissions(file, permissions);
    const config = await settings.forCrawl(file, site ?? undefined);
    return threads
      .quick()
      .call('monitor', { file, overrides: { ...secretsOf(config), proxy: config.proxy } });
  }

  /** Answers whether more pages are due. */
  async function run(file: string): Promise<boolean> {
    if (isClosed || !existsSync(file) || (file === workspace.current && slot.progress)) return false;
    running = file;
    try {
      const result = await visit(file);
      errors.delete(file);
      announce(core, file, result);
      if (file === workspace.current && (result.visited > 0 || result.siteAlert)) {
        events.emit({ name: 'app.changed', data: null });
        events.emit({ name: 'data.changed', data: null });
      }
      return hasMoreDue(result);
    } catch (thrown) {
      const error = messageOf(thrown);
      if (running === file && errors.get(file) !== error)
        events.emit({ name: 'monitor.news', data: { path: file, alerts: [], error } });
      errors.set(file, error);
      return false;
    } finally {
      running = null;
    }
  }

  /** The window reads the open project all the time, so it is analysed here, also after runs of the system's scheduler. */
  async function analyseOpenProject(): Promise<void> {
    const [file, startedAt] = [workspace.current, performance.now()];
    if (isClosed || file === null || slot.progress || startedAt < restsUntil) return;
    const isChanged = await core.threads.slow((thread) => thread.call('catchUpMonitor', file));
    if (isChanged) events.emit({ name: 'data.changed', data: null });
    restsUntil = performance.now() + (performance.now() - startedAt) * REST_FACTOR;
  }

  /** The projects take turns, a batch each, so that a large one holds up no other. */
  async function round(): Promise<void> {
    const endsAt = performance.now() + EVERY_MS;
    for (let files = await watched(); files.length > 0 && performance.now() < endsAt; ) {
      const unfinished: string[] = [];
      for (const file of files) if (await turn(() => run(file))) unfinished.push(file);
      files = (await watched()).filter((file) => unfinished.includes(file));
    }
    await analyseOpenProject();
  }

  const after = (waitMs: number): NodeJS.Timeout =>
    setTimeout(async () => {
      await round().catch((error) => core.host.log?.write(messageOf(error)));
      if (!isClosed) timer = after(EVERY_MS);
    }, waitMs).unref();
  let timer = after(FIRST_AFTER_MS);

  return {
    announce: (path: string, result: MonitorResult) => announce(core, path, result),
    /** The watched projects that have unread alerts. */
    async unread(): Promise<MonitorNews[]> {
      const news: MonitorNews[] = [];
      for (const path of await watched()) {
        const state = await core.threads
          .quick()
          .call('monitorState', path)
          .catch(() => null);
        if (state?.unread) news.push({ path, alerts: [plural(state.unread, 'unread alert')], error: null });
      }
      return news;
    },
    /** Ends any run in this project before `work` begins. */
    apartFrom<Result>(file: string, work: () => Promise<Result>): Promise<Result> {
      if (running === file) {
        running = null;
        stop();
      }
      return running === null ? turn(work) : work();
    },
    async close(): Promise<void> {
      isClosed = true;
      clearTimeout(timer);
      if (running !== null) stop();
      running = null;
      await turn(() => threads.close());
    },
  };
}
