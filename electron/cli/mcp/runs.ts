import { setTimeout as sleep } from 'node:timers/promises';
import type { CrawlProgress } from '../../../shared/crawl.ts';
import { SiteloupeError } from '../../../shared/errors.ts';
import { startCrawl } from '../../engine/project/crawl/start-crawl.ts';
import type { CrawlResult, CrawlRun, ProjectTask } from '../../engine/project/crawl/types.ts';

interface Run {
  control: CrawlRun;
  progress: CrawlProgress | null;
  hasEnded: boolean;
}

export type Runs = ReturnType<typeof createRuns>;

/** The crawls that this server has started, the latest of each project. They go on between calls. */
export function createRuns() {
  const runs = new Map<string, Run>();
  const ended = ({ control }: Run) => control.done.catch(() => {});

  return {
    start(file: string, task: ProjectTask): void {
      if (runs.get(file)?.hasEnded === false)
        throw new SiteloupeError(
          'input',
          `${file} is being crawled; wait for it with crawl_status, or stop it.`,
        );
      const onProgress = (progress: CrawlProgress) => Object.assign(run, { progress });
      const run: Run = { control: startCrawl({ file, task, onProgress }), progress: null, hasEnded: false };
      void ended(run).then(() => Object.assign(run, { hasEnded: true }));
      runs.set(file, run);
    },
    /** Waits until the run ends or the time is up. Throws what the run threw. Null when none was started here. */
    async follow(
      file: string,
      waitSeconds: number,
    ): Promise<{ result: CrawlResult } | Pick<Run, 'progress'> | null> {
      const run = runs.get(file);
      if (!run) return null;
      await Promise.race([ended(run), sleep(waitSeconds * 1000, null, { ref: false })]);
      return run.hasEnded ? { result: await run.control.done } : { progress: run.progress };
    },
    stop(file: string): void {
      const run = runs.get(file);
      if (run && !run.hasEnded) run.control.stop();
    },
    /** Stops each so that it can be resumed. */
    async stopAll(): Promise<void> {
      for (const run of runs.values()) if (!run.hasEnded) run.control.stop();
      await Promise.all([...runs.values()].map(ended));
    },
  };
}
