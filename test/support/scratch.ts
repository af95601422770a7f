import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export function makeScratch() {
  const folder = mkdtempSync(join(tmpdir(), 'siteloupe-test-'));
  return { folder, remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }) };
}

/** An empty folder, removed when the current test ends. */
export function scratch() {
  const { folder, remove } = makeScratch();
  onTestFinished(remove);
  return folder;
}
