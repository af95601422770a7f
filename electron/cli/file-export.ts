import type { Writable } from 'node:stream';
import type { Job } from '../engine/api/handler.ts';
import type { Db } from '../engine/store/sqlite.ts';

export interface ExportRequest {
  crawlId: number;
  /** A path, or stdout. */
  out: string | Writable;
  /** As given to --format. */
  format?: string;
  job: Job;
}

/** Something that `export --report NAME` writes which is not a table. */
export interface FileExport {
  name: string;
  /** Imports its work when it is called, since every export is loaded whichever is asked for. */
  write(db: Db, request: ExportRequest): Promise<unknown>;
}
