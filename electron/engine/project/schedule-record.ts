import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { realpath, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { dataFolder } from '../base/data-folder.ts';
import { jsonFile } from '../base/json-file.ts';

const schema = z.object({
  lastRun: z.object({ at: z.number(), failed: z.boolean(), outcome: z.string() }).nullable(),
});

/**
 * What this computer knows of a project's schedule. It is kept in the data folder, since the schedule does not travel
 * with the project, and since the error to show may be that the project is gone.
 */
export async function scheduleRecord(project: string, home = dataFolder()) {
  const folder = dirname(resolve(project));
  const file = join(await realpath(folder).catch(() => folder), basename(project));
  const id = hash('sha256', file, 'hex').slice(0, 12);
  const path = join(home, 'schedules', `${id}.json`);
  return {
    id,
    exists: () => existsSync(path),
    remove: () => rm(path, { force: true }),
    ...jsonFile(path, schema, { lastRun: null }),
  };
}
