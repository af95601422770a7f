import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { open, realpath, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { codeOf, SiteloupeError } from '../../../shared/errors.ts';
import { renameOver } from './rename-over.ts';

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

const refusal = (path: string, why: string, cause?: unknown) =>
  new SiteloupeError('input', `Cannot write ${path}: ${why}.`, { cause });

function explain(error: unknown, path: string): unknown {
  const code = codeOf(error);
  const folder = dirname(resolve(path));
  if (code === 'ENOSPC' || code === 'EDQUOT' || code === 'EFBIG') {
    return new SiteloupeError('incomplete', `Cannot write ${path}: the disk has no room for it.`, {
      cause: error,
    });
  }
  const why: Record<string, string> = {
    ENOENT: `the folder ${folder} does not exist`,
    ENOTDIR: `${folder} is not a folder`,
    EACCES: `you have no permission to write in ${folder}`,
    EROFS: `${folder} is on a read-only disk`,
    EPERM: 'it is read-only, or open in another program',
    EBUSY: 'it is open in another program',
    ENAMETOOLONG: 'the name is too long',
    EINVAL: 'the name is not allowed on this disk',
  };
  return why[code] ? refusal(path, why[code], error) : error;
}

async function isProjectFile(target: string, projectFile: string | undefined): Promise<boolean> {
  if (/\.siteloupe(-wal|-shm)?$/i.test(target)) return true;
  if (projectFile === undefined) return false;
  const identity = (path: string) =>
    stat(path, { bigint: true }).then(
      ({ dev, ino }) => `${dev}:${ino}`,
      () => resolve(path),
    );
  const own = await Promise.all(['', '-wal', '-shm'].map((suffix) => identity(projectFile + suffix)));
  return own.includes(await identity(target));
}

async function replaceFile(path: string, chunks: Chunks, projectFile: string | undefined): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const existing = await stat(target).catch(() => null);
  if (existing?.isDirectory() || /[\\/]$/.test(path)) throw refusal(path, 'it is a folder, not a file');
  if (await isProjectFile(target, projectFile)) {
    throw refusal(path, 'that is the name of a project file, so choose another');
  }
  // A pipe or a device is written to, never replaced.
  if (existing && !existing.isFile()) return pipeline(chunks, createWriteStream(target));
  if (existing && (existing.mode & 0o222) === 0) throw refusal(path, 'it is read-only');

  const name = `.${basename(target).slice(0, 50)}.${randomBytes(4).toString('hex')}.part`;
  const temporary = join(dirname(target), name);
  const file = await open(temporary, 'wx', existing?.mode);
  try {
    await pipeline(chunks, file.createWriteStream());
    await renameOver(temporary, target);
  } catch (error) {
    await file.close();
    await rm(temporary, { force: true });
    throw error;
  }
}

/**
 * Writes to a stream, which is left open, or to a path. A file appears under its name only once it is complete,
 * so a failure leaves an earlier file as it was. `projectFile` is never overwritten.
 */
export async function writeOutput(
  out: string | Writable,
  chunks: Chunks,
  projectFile?: string,
): Promise<void> {
  if (typeof out !== 'string') return pipeline(chunks, out, { end: false });
  if (out === '') throw new SiteloupeError('input', 'The name of the output file is empty.');
  try {
    await replaceFile(out, chunks, projectFile);
  } catch (error) {
    throw explain(error, out);
  }
}
