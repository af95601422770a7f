import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { iterateRows } from '../../electron/engine/report/read.ts';
import { listCrawls } from '../../electron/engine/store/crawls.ts';
import { openDatabase } from '../../electron/engine/store/database.ts';
import { startCli } from './cli.ts';
import { comparable } from './same-audit.ts';

function read(file, reader) {
  const db = openDatabase(file, { create: true });
  try {
    return reader(db);
  } finally {
    db.close();
  }
}

export const auditOf = (file) =>
  read(file, (db) => comparable({ rows: (report) => [...iterateRows(db, 1, { report })] }));

/** Fractions from 0 to 1, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Starts a crawl and answers it once its project file exists, which is when there is something to lose. */
async function begin(url, file) {
  const crawl = startCli(['crawl', url, '--project', file, '--no-external']);
  while (!existsSync(file) && crawl.child.exitCode === null) await sleep(2);
  return crawl;
}

/** How long an undisturbed crawl and its analysis take from that moment. */
export async function crawlUndisturbed(url, file) {
  const { ended } = await begin(url, file);
  const start = performance.now();
  await ended;
  return performance.now() - start;
}

/** Answers the state in which the kill left the crawl, as stored. */
export async function killAndResume(url, file, afterMs) {
  const crawl = await begin(url, file);
  await sleep(afterMs);
  crawl.child.kill('SIGKILL');
  await crawl.ended;
  const state = read(file, (db) => db.prepare('SELECT state FROM crawls').pluck().get() ?? 'not begun');
  const again = state === 'not begun' ? ['crawl', url, '--project', file, '--no-external'] : ['resume', file];
  const { code, stderr } = await startCli(again).ended;
  if (code > 1 || read(file, listCrawls)[0].state !== 'finished')
    throw new Error(`Resuming failed: ${stderr}`);
  return state;
}
