// Installs the npm package into an empty folder and uses it as a developer would.
// Usage: node scripts/check-package.js [PATH_TO_NODE] [--git]. With --git it installs the last commit by its URL.
import assert from 'node:assert/strict';
import { copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { withNode } from './lib/ci-tools.js';
import { npmCommand, readJson, root, run, say, toolPath } from './lib/programs.js';
import { inEmptyFolder, outputOf, tryCommands, tryServe } from './lib/trial.js';

const { values, positionals } = parseArgs({ options: { git: { type: 'boolean' } }, allowPositionals: true });
const [node = process.execPath] = positionals;
const npm = npmCommand(node);
// What `npm run` exports would point the install at this checkout.
const { npm_config_build_from_source: _, npm_config_local_prefix: __, ...env } = withNode(node);

function pack(folder) {
  const [{ filename, files }] = JSON.parse(
    outputOf([...npm, 'pack', '--json', '--pack-destination', folder], root),
  );
  const strays = files.filter(({ path }) =>
    /^(test|electron|renderer|scripts)\/|\.map$|desktop\.js$/.test(path),
  );
  assert.deepEqual(strays, []);
  return join(folder, filename);
}

/** Offers the checkout's compiled SQLite as a prebuilt one, which the package's install script prefers to compiling. */
async function offerCompiledSqlite(folder) {
  const compiled = join(root, 'node_modules', 'better-sqlite3-v12');
  const { version } = readJson(join(compiled, 'package.json'));
  const target = `node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const archive = join(folder, `better-sqlite3-v${version}-${target}.tar.gz`);
  await run('tar', ['-czf', archive, '-C', compiled, 'build/Release/better_sqlite3.node']);
  env.npm_config_better_sqlite3_local_prebuilds = folder;
}

await inEmptyFolder(async (folder) => {
  const source = values.git ? `git+${pathToFileURL(root).href}` : pack(folder);
  const prebuiltSqlite = Number(outputOf([node, '-p', 'process.versions.napi'], folder)) >= 10;
  if (!prebuiltSqlite) await offerCompiledSqlite(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  const flags = ['--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error'];
  if (prebuiltSqlite) flags.push('--omit=optional');
  await run(npm[0], [...npm.slice(1), 'install', source, '@types/node@20', ...flags], { cwd: folder, env });
  assert.ok(!existsSync(join(folder, 'node_modules', 'electron')), 'The package pulls in Electron');

  const command = [join(folder, 'node_modules', '.bin', 'siteloupe')];
  tryCommands(command, folder, env);
  await tryServe(command, folder, env);

  copyFileSync(join(root, 'test/support/library-example.ts'), join(folder, 'example.ts'));
  const strict = ['--strict', '--module', 'nodenext', '--target', 'es2023', '--types', 'node'];
  outputOf([process.execPath, toolPath('typescript'), ...strict, 'example.ts'], folder);
  assert.equal(outputOf([node, 'example.js'], folder).trim(), 'About 200, Home 200');
  const version = outputOf([node, '--version'], folder).trim();
  say(`The package works from ${values.git ? 'a git URL' : 'a tarball'} on Node ${version}.`);
});
