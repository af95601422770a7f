import { z } from 'zod';
import type { RequestSpec, SavedFile } from '../../../shared/api/request.ts';
import type { WireReply } from '../../../shared/api/wire.ts';
import { PROJECT_LEFT } from '../../../shared/api/wire.ts';
import { type Api, type ApiEvent, REQUESTS } from '../../../shared/api.ts';
import { secretsOf } from '../../../shared/config/secrets.ts';
import { SiteloupeError, toWire } from '../../../shared/errors.ts';
import { validate } from '../../../shared/validate.ts';
import { cancelled } from '../base/job-memory.ts';
import { type RunningJob, unlessCancelled } from '../base/jobs.ts';
import { confirmPermissions } from '../project/trust.ts';
import { type CoreContext, createCore } from './core.ts';
import { safeFileName } from './file-name.ts';
import type { HostServices } from './host.ts';
import { hostHandlers } from './host-handlers.ts';

export interface Engine extends Api {
  /** Answers a message from a window, whatever it holds. Never rejects. */
  answer(message: unknown): Promise<WireReply>;
  /** As `subscribe`, one batch at a time, for a transport. */
  onBatch(listener: (events: ApiEvent[]) => void): () => void;
  /** Stops the crawl so that it can be resumed, closes the project and ends the threads. */
  close(): Promise<void>;
}

const specs = new Map<string, RequestSpec>(Object.entries(REQUESTS));
const onHost = new Map<string, (args: never, context: CoreContext) => unknown>(Object.entries(hostHandlers));
const wireCall = z.object({
  name: z.string(),
  args: z.unknown(),
  jobId: z.string().optional(),
  project: z.string().nullish(),
});
const saveRequest = z.object({ saveAs: z.string() });

/** The engine behind a window. It only routes: crawling and SQLite run in worker threads. */
export function createEngine(host: HostServices): Engine {
  const core = createCore(host, (crawlId) => call('crawl.summary', { crawlId }));
  const { events, threads, jobs, slot, settings, workspace } = core;
  let closing: Promise<void> | undefined;

  const onSlowThread = (
    query: { name: string; args: unknown; file: string | null; path?: string },
    job: RunningJob,
  ) => threads.slow((thread) => thread.call('query', { ...query, job: job.memory.buffer }), job.signal);

  function contextOf(job: RunningJob): CoreContext {
    const { signal, memory } = job;
    return {
      core,
      continueWith: (name, args) => onSlowThread({ name, args, file: workspace.current }, job),
      get file() {
        return workspace.file;
      },
      signal,
      progress: memory.progress,
      call,
      emit: events.emit,
      config: (url) => settings.forCrawl(workspace.file, url),
      async secrets(url) {
        await confirmPermissions(workspace.file, await call('project.permissions', {}), host.confirm);
        const config = await settings.forCrawl(workspace.file, url);
        return { ...secretsOf(config), proxy: config.proxy };
      },
      crawl: (start, how) => slot.begin(workspace.file, start, how),
      onClose: workspace.onClose,
      notify: (title, body) => host.notify?.(title, body),
    };
  }

  async function route(name: string, given: unknown, jobId?: string): Promise<unknown> {
    const spec = specs.get(name);
    if (!spec) throw new SiteloupeError('input', `There is no request named ${JSON.stringify(name)}.`);
    const args = validate(`The request "${name}"`, spec.args, given);
    const query = { name, args, file: workspace.current };

    switch (spec.lane) {
      case 'host':
        // `args` has just been parsed with the schema that types this handler.
        return jobs.run(jobId, (job) => onHost.get(name)?.(args as never, contextOf(job)));
      case 'quick':
        return threads.quick().call('query', query);
      case 'slow':
        // One long statement cannot be interrupted, and the window need not wait for it.
        return jobs.run(jobId, (job) => unlessCancelled(onSlowThread(query, job), job.signal));
      case 'file':
        return jobs.run(jobId, async (job): Promise<SavedFile | null> => {
          const destination = await host.chooseDestination(safeFileName(saveRequest.parse(args).saveAs));
          if (!destination) return null;
          if (destination.path === query.file) {
            throw new SiteloupeError(
              'input',
              `${destination.path} is the open project; choose another name.`,
            );
          }
          try {
            await onSlowThread({ ...query, path: destination.path }, job);
            return destination.deliver();
          } catch (error) {
            await destination.discard?.();
            throw error;
          }
        });
    }
  }

  // The handlers are checked against the same map that types this call.
  const call: Api['call'] = (name, args, jobId) => route(name, args, jobId) as never;

  const onBatch = events.onBatch;
  onBatch((batch) => {
    for (const event of batch) if (event.name === 'engine.error') host.log?.write(event.data.message);
  });

  return {
    call: (name, args, jobId) => (closing ? Promise.reject(cancelled()) : call(name, args, jobId)),
    subscribe: (listener) => onBatch((batch) => batch.forEach((event) => void listener(event))),
    onBatch,
    async answer(message) {
      try {
        if (closing) throw cancelled();
        const { name, args, jobId, project } = validate('The message', wireCall, message);
        if (project !== undefined && project !== workspace.current)
          throw new SiteloupeError('cancelled', PROJECT_LEFT);
        return { result: await route(name, args, jobId) };
      } catch (thrown) {
        const { stack, ...error } = toWire(thrown);
        if (error.code === 'internal') host.log?.write(stack ?? error.message);
        return { error };
      }
    },
    close() {
      closing ??= workspace.turn(async () => {
        jobs.cancelAll();
        await core.monitors.close();
        await workspace.close();
        await Promise.all([threads.close(), core.demo.close()]);
        events.flush();
      });
      return closing;
    },
  };
}
