import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { writeOutput } from '../../electron/engine/base/atomic-file.ts';
import { scratch } from '../support/scratch.ts';

// Only Windows refuses a rename because a file is being read.
vi.mock('node:fs/promises', { spy: true });
const busy = Object.assign(new Error('busy'), { code: 'EBUSY' });

test('an export waits for a program that holds the file, and leaves the old file if it never lets go', async () => {
  const folder = scratch();
  const file = join(folder, 'links.csv');
  writeFileSync(file, 'old');
  vi.mocked(rename).mockRejectedValueOnce(busy).mockRejectedValueOnce(busy);
  await writeOutput(file, ['new']);
  vi.mocked(rename).mockRejectedValue(busy);
  await expect(writeOutput(file, ['newer'])).rejects.toThrow('open in another program');
  expect([readdirSync(folder), readFileSync(file, 'utf8')]).toEqual([['links.csv'], 'new']);
});
