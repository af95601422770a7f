import type { ConfigInput } from '../../../shared/config.ts';
import { SiteloupeError } from '../../../shared/errors.ts';

/** Any setting of the config file, and a signal that cancels the work. */
export type RequestOptions = ConfigInput & { signal?: AbortSignal };

const EXPECTED = {
  function: ['a function', (value: unknown) => typeof value === 'function'],
  boolean: ['true or false', (value: unknown) => typeof value === 'boolean'],
  path: ['a file path', (value: unknown) => typeof value === 'string' && value !== ''],
  signal: ['an AbortSignal', (value: unknown) => value instanceof AbortSignal],
  count: ['a whole number of 0 or more', (value: unknown) => Number.isInteger(value) && Number(value) >= 0],
} as const;

/** For callers without the types. The settings themselves are checked by `parseConfig`. */
export function checkOptions(kind: keyof typeof EXPECTED, options: Record<string, unknown>): void {
  const [expected, accepts] = EXPECTED[kind];
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && !accepts(value)) {
      throw new SiteloupeError('input', `Option "${name}" must be ${expected}, not ${String(value)}.`);
    }
  }
}

export function startList(starts: string | readonly string[]): string[] {
  const list = [starts].flat();
  if (list.length === 0 || list.some((start) => typeof start !== 'string')) {
    throw new SiteloupeError('input', 'The starts must be a URL or a path, or a list of one or more.');
  }
  return list;
}

/** For an argument that must be given. */
export function filePath(path: string): string {
  if (typeof path === 'string' && path !== '') return path;
  throw new SiteloupeError('input', `A file path is needed, not ${JSON.stringify(path)}.`);
}
