import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { findOnPath, run, ScriptError } from './programs.js';

const PREFIX = join(tmpdir(), 'siteloupe-ci-tools');

/** Debian's packages, for those of these commands that are missing. */
export async function installDebian(packageOfCommand) {
  const missing = Object.entries(packageOfCommand).flatMap(([command, name]) =>
    findOnPath(command) ? [] : name,
  );
  if (missing.length === 0) return;
  const asRoot = process.getuid() === 0 ? [] : ['sudo'];
  const apt = (...args) => {
    const [program, ...rest] = [
      ...asRoot,
      'env',
      'DEBIAN_FRONTEND=noninteractive',
      'apt-get',
      '-qq',
      ...args,
    ];
    return run(program, rest, { stdio: ['ignore', 'ignore', 2] });
  };
  await apt('update');
  await apt('install', '-y', '--no-install-recommends', ...missing);
}

const isNode24 = (path) => spawnSync(path, ['--version'], { encoding: 'utf8' }).stdout?.startsWith('v24.');

function findTools() {
  const folders = [...(process.env.PATH ?? '').split(delimiter), join(PREFIX, 'bin')];
  const places = (command) => folders.map((folder) => join(folder, command)).filter(existsSync);
  return { node24: places('node').find(isNode24), actionlint: places('actionlint')[0] };
}

/** Node 24, the version inside Electron, and actionlint: from PATH, else from conda-forge. */
export async function extraTools() {
  const found = findTools();
  if (found.node24 && found.actionlint) return found;
  if (!findOnPath('micromamba'))
    throw new ScriptError('Put Node 24 and actionlint on PATH, or install micromamba.');
  const channel = ['--override-channels', '-c', 'conda-forge'];
  await run('micromamba', ['create', '-y', '-q', '-p', PREFIX, ...channel, 'nodejs=24', 'actionlint']);
  return findTools();
}

/** The environment in which `node` means this one, also for the programs that it starts. */
export const withNode = (node, env = process.env) => ({ ...env, PATH: dirname(node) + delimiter + env.PATH });
