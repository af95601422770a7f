import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildStale } from '../build.js';
import { exitCodeOf, npmCommand, readJson, root, ScriptError, say } from './programs.js';

const OLD_SQLITE = join(root, 'node_modules', 'better-sqlite3-v12');
const LOCK = join(root, '.setup-lock');

function npm(args, options) {
  const [program, ...first] = npmCommand();
  return exitCodeOf(program, [...first, ...args, '--loglevel=error'], options);
}

function checkNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return;
  throw new ScriptError(`Siteloupe builds on Node 20.19, 22.12 or later, and this is ${process.version}.`);
}

/** npm writes its own record last, so an install that was cut short does not count. */
function isInstalled() {
  const record = join(root, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = readJson(record).packages;
  return Object.entries(readJson(join(root, 'package-lock.json')).packages).every(
    ([path, { version, optional }]) =>
      path === '' || (path in installed ? installed[path].version === version : optional),
  );
}

export async function install() {
  checkNode();
  if (isInstalled()) return;
  say('Installing Siteloupe’s packages…');
  // No package needs its install script, and that of better-sqlite3 13 fails where there is no Python.
  const flags = ['--ignore-scripts', '--include=dev', '--include=optional', '--no-audit', '--no-fund'];
  if ((await npm(['ci', ...flags])) === 0) return;
  throw new ScriptError('The packages could not be installed; npm’s message above says why.');
}

/** Node 22.14 and later use the prebuilt better-sqlite3 13. Older ones need version 12, built for them. */
export async function compileSqlite() {
  if (Number(process.versions.napi) >= 10) return;
  const probe = 'new (require(process.argv[1]))(":memory:")';
  if (spawnSync(process.execPath, ['-e', probe, OLD_SQLITE]).status === 0) return;
  say(`Building SQLite for Node ${process.versions.node}. This happens once and can take two minutes…`);
  const env = { JOBS: 'max', ...process.env };
  const options = { cwd: OLD_SQLITE, env, stdio: 'ignore' };
  if (existsSync(OLD_SQLITE) && (await npm(['run', 'install', '--prefix', OLD_SQLITE], options)) === 0)
    return;
  throw new ScriptError(
    `SQLite could not be built ("npm run install" in ${OLD_SQLITE} shows why): use Node 24, which needs no compiler, or install Python and a C++ compiler.`,
  );
}

function lockIsStale() {
  try {
    process.kill(Number(readFileSync(LOCK, 'utf8')), 0);
    return false;
  } catch (error) {
    return error.code !== 'EPERM';
  }
}

/** Two commands started at once in a fresh clone would install over each other. */
async function alone(work) {
  for (let tries = 0; ; tries++) {
    try {
      writeFileSync(LOCK, String(process.pid), { flag: 'wx' });
      break;
    } catch (error) {
      // In a read-only checkout nobody can be changing anything.
      if (error.code !== 'EEXIST') return work();
      if (tries === 20) say(`Waiting for another set-up to finish (if there is none, delete ${LOCK})…`);
      if (lockIsStale()) rmSync(LOCK, { force: true });
      else await sleep(100);
    }
  }
  try {
    await work();
  } finally {
    rmSync(LOCK, { force: true });
  }
}

/** Installs what is missing and builds what is stale. */
export const setUp = () =>
  alone(async () => {
    await install();
    await Promise.all([compileSqlite(), buildStale()]);
  });

/** npm runs scripts in the checkout, but a path that the user typed is relative to where they stand. */
export const userFolder = () => process.env.INIT_CWD ?? process.cwd();
