import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';

/** On Windows, Electron fixes `process.stdin` to an empty stream, so the descriptor is read directly. Call it once. */
export const standardInput = (): Readable =>
  process.platform === 'win32' && process.versions.electron ? createReadStream('', { fd: 0 }) : process.stdin;
