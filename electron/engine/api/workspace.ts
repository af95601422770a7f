import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { ProjectInfo } from '../../../shared/api/projects.ts';
import type { ApiEvent } from '../../../shared/api.ts';
import { type Config, parseConfig } from '../../../shared/config.ts';
import { endingOf, sitesOf } from '../../../shared/crawl-history.ts';
import { codeOf, messageOf, SiteloupeError } from '../../../shared/errors.ts';
import { inTurn } from '../base/in-turn.ts';
import type { Jobs } from '../base/jobs.ts';
import { monitorSchedule, unscheduleMonitor } from '../project/schedule.ts';
import type { CrawlSlot } from './crawl-slot.ts';
import type { HostServices } from './host.ts';
import { noProject } from './no-project.ts';
import type { ProjectSettings } from './project-settings.ts';
import type { QueryThreads } from './query-threads.ts';
import { createRecentProjects } from './recent-projects.ts';

interface Parts {
  host: HostServices;
  threads: QueryThreads;
  jobs: Jobs;
  slot: CrawlSlot;
  settings: ProjectSettings;
  emit(event: ApiEvent): void;
}

/** Which project is open. Callers take a `turn` around whatever opens, closes or rewrites one. */
export function createWorkspace({ host, threads, jobs, slot, settings, emit }: Parts) {
  const recent = createRecentProjects(host.home);
  let current: string | null = null;
  let endings: (() => unknown)[] = [];

  function changed() {
    emit({ name: 'app.changed', data: null });
    emit({ name: 'data.changed', data: null });
  }

  const describe = (file: string) => threads.quick().call('describe', { file, keep: file === current });

  const log = (error: unknown) => host.log?.write(messageOf(error));

  /** A project can be used from a read-only home; it only stays off the list. */
  function list({ path, name, crawls }: ProjectInfo, more = {}) {
    const [newest] = crawls;
    const resumable = newest?.state === 'stopped' || newest?.state === 'interrupted';
    const failed = crawls.length > 0 && crawls.every((crawl) => endingOf(crawl) === 'unread');
    return recent.note(path, { name, resumable, failed, sites: sitesOf(crawls), ...more }).catch(log);
  }

  async function close(): Promise<void> {
    if (current === null) return;
    jobs.cancelAll();
    await Promise.allSettled([slot.stop(), ...endings.map(async (end) => end())]);
    endings = [];
    await describe(current).then(list, log);
    current = null;
    jobs.cancelAll();
    await threads.releaseAll();
    changed();
  }

  async function open(path: string): Promise<ProjectInfo> {
    const file = resolve(path);
    // Before the open project is given up: this refuses a file that is no project.
    const info = await describe(file);
    if (file !== current) {
      await close();
      // A crawl that was killed has facts without verdicts. It is still worth opening if they cannot be added.
      if (info.crawls.length > 0) await threads.slow((thread) => thread.call('catchUp', file)).catch(log);
    }
    current = file;
    threads.warmUp();
    await list(info, { openedAt: Date.now() });
    changed();
    return info;
  }

  async function removeFiles(file: string, { forGood }: { forGood: boolean }) {
    try {
      if (host.trash && !forGood) await host.trash(file);
      else await rm(file, { force: true, maxRetries: 5 });
      for (const ending of ['-wal', '-shm', '-lock']) await rm(file + ending, { force: true, maxRetries: 5 });
    } catch (error) {
      const why = codeOf(error) || messageOf(error);
      throw new SiteloupeError('incomplete', `${file} could not be deleted (${why}).`, { cause: error });
    }
  }

  async function forget(file: string) {
    await recent.forget(file);
    await settings.forget(file);
    changed();
  }

  return {
    turn: inTurn(),
    recent,
    describe,
    open,
    close,
    get current() {
      return current;
    },
    get file(): string {
      if (current === null) throw noProject();
      return current;
    },
    /** In case this process dies: closing the project lists how the crawl really ended. */
    noteUnfinished: (file: string) => describe(file).then((info) => list(info, { resumable: true }), log),
    onClose: (end: () => unknown) => void endings.push(end),
    /** Without `given` it takes the settings that were prepared while no project was open. */
    async create(wantedName: string, given?: Config): Promise<ProjectInfo> {
      const name = await recent.unusedName(wantedName);
      const config = given ?? (await settings.read(null));
      const file = await recent.reserve(wantedName);
      try {
        await threads.quick().call('create', { file, name, config });
        await settings.adopt(file, config);
      } catch (error) {
        await removeFiles(file, { forGood: true });
        throw error;
      }
      if (!given) await settings.write(null, parseConfig());
      return open(file);
    },
    async rename(path: string, name: string): Promise<void> {
      const file = resolve(path);
      await threads.slow((thread) => thread.call('rename', { file, name }));
      await recent.note(file, { name });
      changed();
    },
    /** Undoes `create`, and keeps its settings for the next try. */
    async abandon(file: string): Promise<void> {
      await settings.write(null, await settings.read(file));
      await close();
      await removeFiles(file, { forGood: true });
      await forget(file);
    },
    /** A listed file that is no longer a project only leaves the list, unless it is in our own folder. */
    async remove(path: string): Promise<void> {
      const file = resolve(path);
      if (file !== current && !(await recent.list()).some((project) => project.path === file)) {
        throw new SiteloupeError('input', `${file} is not one of your recent projects.`);
      }
      if (file === current) await slot.stop();
      const info = await describe(file).catch(() => null);
      if (info?.crawls.some(({ state }) => ['running', 'paused', 'analysing'].includes(state))) {
        throw new SiteloupeError('input', `Another program is crawling into ${file}; stop it first.`);
      }
      if ((await monitorSchedule(file, host.home)).isOn) await unscheduleMonitor(file, host.home);
      if (file === current) await close();
      if (existsSync(file) && (info || recent.owns(file))) await removeFiles(file, { forGood: false });
      await forget(file);
    },
  };
}
