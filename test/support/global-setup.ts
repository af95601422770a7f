import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildStale } from '../../scripts/build.js';

export async function setup() {
  // Worker threads, the command line and the window run from dist/, also under test.
  await buildStale();
  // Keeps what the tests allow their projects out of the user's own data folder.
  const folder = mkdtempSync(join(tmpdir(), 'siteloupe-home-'));
  process.env.SITELOUPE_HOME = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
