import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { codeOf, messageOf, SiteloupeError } from '../../../shared/errors.ts';
import { inTurn } from './in-turn.ts';
import { renameOver } from './rename-over.ts';

export interface JsonFile<T> {
  read(): Promise<T>;
  update(change: (value: T) => T): Promise<void>;
}

export function unwritableHome(folder: string, cause: unknown): SiteloupeError {
  return new SiteloupeError(
    'incomplete',
    `Siteloupe cannot write to ${folder} (${codeOf(cause) || messageOf(cause)}); make it writable or set SITELOUPE_HOME to another folder.`,
    { cause },
  );
}

/** A small file of the data folder. It is read afresh each time, since another process may share it; a damaged one counts as `empty`. */
export function jsonFile<T>(path: string, schema: z.ZodType<T>, empty: T): JsonFile<T> {
  const turn = inTurn();
  async function load(): Promise<T> {
    try {
      return schema.parse(JSON.parse((await readFile(path, 'utf8')).trim()));
    } catch {
      return empty;
    }
  }
  return {
    read: () => turn(load),
    update: (change) =>
      turn(async () => {
        const text = JSON.stringify(change(await load()), null, 2);
        const draft = `${path}.${process.pid}.tmp`;
        try {
          await mkdir(dirname(path), { recursive: true });
          await writeFile(draft, text, { mode: 0o600 });
          await renameOver(draft, path);
        } catch (error) {
          await rm(draft, { force: true }).catch(() => {});
          throw unwritableHome(dirname(path), error);
        }
      }),
  };
}
