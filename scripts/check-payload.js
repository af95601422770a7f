// Builds what the Linux installers would hold, around a placeholder for Electron, and runs it under plain Node 24.
// Usage: node scripts/check-payload.js PATH_TO_NODE_24
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { readJson, root, run, say } from './lib/programs.js';
import { inEmptyFolder, outputOf, tryCommands, tryServe } from './lib/trial.js';

/** What marks the fuses in a real binary: a sentinel, a version, their number and their states. */
const FUSE_WIRE = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x09101100011';

async function buildPayload(folder) {
  const placeholder = join(folder, 'placeholder');
  mkdirSync(join(placeholder, 'resources'), { recursive: true });
  writeFileSync(join(placeholder, 'electron'), `#!/bin/sh\nexit 1\n# ${FUSE_WIRE}\n`, { mode: 0o755 });
  const settings = [`-c.electronDist=${placeholder}`, `-c.directories.output=${join(folder, 'release')}`];
  await run(process.execPath, ['scripts/dist.js', '--linux', '--dir', ...settings]);
  const built = readdirSync(join(folder, 'release')).find((name) => name.endsWith('-unpacked'));
  return join(folder, 'release', built);
}

async function checkFuses(binary) {
  const { FuseV1Options, getCurrentFuseWire } = await import('@electron/fuses');
  const wire = await getCurrentFuseWire(binary);
  const isOn = (name) => String.fromCharCode(wire[FuseV1Options[name]]) === '1';
  const risky = ['RunAsNode', 'EnableNodeOptionsEnvironmentVariable', 'EnableNodeCliInspectArguments'];
  assert.deepEqual(risky.filter(isOn), []);
  assert.ok(isOn('OnlyLoadAppFromAsar'));
}

/** The names of the packages that these dependencies need, as `require` would find them from `folder`. */
function needed(folder, names, found = new Map()) {
  for (const name of names) {
    const places = createRequire(join(folder, 'index.js')).resolve.paths('a-package');
    const place = places.map((modules) => join(modules, name)).find(existsSync);
    assert.ok(place, `${name} is missing, and ${folder} needs it`);
    if (found.has(place)) continue;
    found.set(place, name);
    needed(place, Object.keys(readJson(join(place, 'package.json')).dependencies ?? {}), found);
  }
  return new Set(found.values());
}

function checkPackages(app, files) {
  const { dependencies } = readJson(join(root, 'package.json'));
  const wanted = needed(app, Object.keys(dependencies));
  const shipped = files.flatMap(
    (file) => /(?<=node_modules\/)(?:@[^/]+\/)?[^/]+(?=\/package\.json$)/.exec(file) ?? [],
  );
  const extra = shipped.filter((name) => !wanted.has(name));
  assert.deepEqual(extra, [], 'These packages are shipped, and nothing needs them');
}

function checkBundles(app, files) {
  const { dependencies } = readJson(join(root, 'package.json'));
  const { main } = readJson(join(app, 'package.json'));
  assert.match(readFileSync(join(app, main), 'utf8'), /from "electron"/);
  const named = [];
  for (const file of files.filter((name) => name.startsWith('dist/node/'))) {
    const code = readFileSync(join(app, file), 'utf8');
    for (const [, target] of code.matchAll(
      /(?:^import |^(?:import|export) .* from |\bimport\()"([^"]+)"/gm,
    )) {
      const [name] = /^(?:@[^/]+\/)?[^/]+/.exec(target);
      if (target.startsWith('.')) named.push(join(dirname(file), target));
      else
        assert.ok(
          isBuiltin(target) || name === 'electron' || name in dependencies,
          `${file} imports ${target}`,
        );
    }
    for (const [, parts] of code.matchAll(/join\(packageRoot, ((?:"[^"]+"(?:, )?)+)\)/g)) {
      named.push(join(...JSON.parse(`[${parts}]`)));
    }
    for (const [, thread] of code.matchAll(/spawnThread\("([^"]+)"/g))
      named.push(`dist/node/${thread}.thread.js`);
  }
  const preload = 'dist/preload/preload.cjs';
  assert.ok(
    named.includes(preload) && named.includes('dist/node/query.thread.js'),
    'The scan found too little',
  );
  assert.deepEqual(
    named.filter((file) => !existsSync(join(app, file))),
    [],
    'These files are named but missing',
  );

  const code = readFileSync(join(app, preload), 'utf8');
  assert.doesNotThrow(() => new Script(code), 'The preload must be CommonJS');
  assert.deepEqual(
    [...code.matchAll(/require\("([^"]+)"\)/g)].map(([, name]) => name),
    ['electron'],
  );
}

const [node24] = process.argv.slice(2);
await inEmptyFolder(async (folder) => {
  assert.match(outputOf([node24, '--version'], folder), /^v24\./);
  const payload = await buildPayload(folder);
  const app = join(payload, 'resources', 'app.asar.unpacked');
  const files = readdirSync(app, { recursive: true }).filter((file) => statSync(join(app, file)).isFile());

  await checkFuses(join(payload, 'siteloupe'));
  const unwanted = /(^|\/)(tests?|__tests__)\/|\.(test|spec)\.[cm]?[jt]s$|\.map$|\.[cm]?ts$/;
  assert.deepEqual(
    files.filter((file) => unwanted.test(file)),
    [],
    'Tests, sources or source maps are shipped',
  );
  assert.ok(statSync(join(payload, 'resources', 'app.asar')).size < 2e6, 'Files are hiding in the archive');
  checkPackages(app, files);
  checkBundles(app, files);

  const command = [node24, join(app, 'dist/node/cli.js')];
  tryCommands(command, folder);
  await tryServe(command, folder);
  const megabytes = files.reduce((sum, file) => sum + statSync(join(app, file)).size, 0) / 1e6;
  say(`The payload works: ${files.length} files, ${megabytes.toFixed(0)} MB without Electron.`);
});
