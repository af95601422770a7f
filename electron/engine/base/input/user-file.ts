import { readFileSync } from 'node:fs';
import { codeOf, messageOf, SiteloupeError } from '../../../../shared/errors.ts';
import { standardInput } from './standard-input.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
};

/** The bytes of a file that `flag` names. "-" is the standard input. */
export async function readUserFile(path: string, flag: string): Promise<Buffer> {
  try {
    if (path !== '-') return readFileSync(path);
    const { buffer } = await import('node:stream/consumers');
    return await buffer(standardInput());
  } catch (cause) {
    const why = CAUSES[codeOf(cause)] ?? messageOf(cause);
    throw new SiteloupeError('input', `Cannot read ${path}, given to ${flag}: ${why}.`, { cause });
  }
}
