import type { z } from 'zod';
import type { Lane, RequestSpec } from '../../../shared/api/request.ts';
import type { Db } from '../store/sqlite.ts';

/** What long work needs to show progress and to be cancelled. */
export interface Job {
  /** Cheap enough to call per batch of rows. Throws a `cancelled` SiteloupeError once the user has cancelled. */
  progress(done: number, total: number | null): void;
}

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
