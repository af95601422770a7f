import type { z } from 'zod';
import type { Lane, RequestSpec } from '../../../shared/api/request.ts';
import type { Api, ApiEvent } from '../../../shared/api.ts';
import type { Config } from '../../../shared/config.ts';
import type { Job } from '../base/job.ts';
import type { CrawlRun, ProjectTask } from '../project/crawl/types.ts';
import type { Db } from '../project/open.ts';

export interface QueryContext extends Job {
  /** The open project. Reading this throws a clear error when there is none. */
  readonly db: Db;
  /** Tells the window that stored results changed. */
  changed(): void;
}

export interface FileContext extends QueryContext {
  /** Where the user wants the file. */
  path: string;
}

type Answer<T> = T | Promise<T>;

/** The handlers for those of `Specs` that run in worker threads. */
export type QueryHandlers<Specs extends Record<string, RequestSpec>> = {
  [Name in keyof Specs as Specs[Name]['lane'] extends Exclude<Lane, 'host'>
    ? Name
    : never]: Specs[Name]['lane'] extends 'file'
    ? (args: z.output<Specs[Name]['args']>, context: FileContext) => Answer<void>
    : (args: z.output<Specs[Name]['args']>, context: QueryContext) => Answer<Required<Specs[Name]>['result']>;
};

/** A handler on the host's thread gets this context. Such handlers never touch SQLite: they `call` a query or start a thread. */
export interface HostContext extends Job {
  /** The open project's path. Reading this throws a clear error when there is none. */
  readonly file: string;
  /** Aborts when the user cancels this request's job, and when the project closes. */
  signal: AbortSignal;
  call: Api['call'];
  emit(event: ApiEvent): void;
  /** The project's settings in clear, with the system's proxy for `url` if they name none. */
  config(url?: string): Promise<Config>;
  /** The part of `config` that the file does not hold, for a task's `overrides`. */
  secrets(url?: string): Promise<Partial<Config>>;
  /**
   * Runs the engine's one crawl, with progress, pause and stop in the window. Refuses while another runs.
   * A `quiet` crawl shows no progress, and others wait for it.
   */
  crawl(task: ProjectTask, how?: { quiet?: boolean; signal?: AbortSignal }): Promise<CrawlRun>;
  /** Registers the end of work that outlives the request. The project waits for `end` before it closes. */
  onClose(end: () => Answer<void>): void;
  /** Shows a system notification, if the host can. */
  notify(title: string, body: string): void;
}

/** The handlers for those of `Specs` that run on the host's thread. */
export type HostHandlers<Specs extends Record<string, RequestSpec>, Context = HostContext> = {
  [Name in keyof Specs as Specs[Name]['lane'] extends 'host' ? Name : never]: (
    args: z.output<Specs[Name]['args']>,
    context: Context,
  ) => Answer<Required<Specs[Name]>['result']>;
};
