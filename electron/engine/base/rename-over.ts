import { rename } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../../shared/errors.ts';

const WAITS_MS = [50, 100, 200, 400, 800];

/** Renames a file over another. Windows refuses that while a virus scanner or another process reads either, so it waits. */
export async function renameOver(from: string, to: string): Promise<void> {
  for (const waitMs of WAITS_MS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!/^(EPERM|EBUSY|EACCES)$/.test(codeOf(error))) throw error;
      await sleep(waitMs);
    }
  }
  return rename(from, to);
}
