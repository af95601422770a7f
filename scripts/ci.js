// With names as arguments, runs only those checks. --conformance and --sites name the folders that two checks need.
import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildStale } from './build.js';
import { extraTools, installDebian, withNode } from './lib/ci-tools.js';
import { exitCodeOf, readJson, root, run, runTool, ScriptError, say, toolPath } from './lib/programs.js';
import { compileSqlite, install } from './lib/set-up.js';

/** What differs between Node 20 and 24 is SQLite, threads, sockets, TLS and zlib: these are the tests of those. */
const ON_NODE_24 = [
  'api/api-contract',
  'cli/mcp',
  'crawl/manners',
  'crawl/outage',
  'extract/extract-pool',
  'extract/sitemap-reader',
  'net/',
  'query/report-writers',
  'reports/reports',
  'visit/http-visitor',
].map((name) => `test/${name}`);

const { values: folders, positionals: wanted } = parseArgs({
  options: { conformance: { type: 'string' }, sites: { type: 'string' } },
  allowPositionals: true,
});
const tally = { passed: 0, failed: 0 };
const failures = [];

/** Those tests have been counted one by one. */
class FailedTests extends ScriptError {}

/** Starts `work` now; a failure is reported by each check that waits for it. */
function inBackground(work) {
  work.catch(() => {});
  return work;
}

async function check(name, work) {
  if (wanted.length > 0 && !wanted.includes(name)) return;
  const startedAt = performance.now();
  let verdict = 'ok';
  try {
    await work();
    tally.passed++;
  } catch (error) {
    say(error instanceof ScriptError ? error.message : error.stack);
    verdict = 'FAILED';
    failures.push(name);
    if (!(error instanceof FailedTests)) tally.failed++;
  }
  say(`== ${name}: ${verdict} (${Math.round((performance.now() - startedAt) / 1000)} s)`);
}

/** A check that needs a folder from outside the checkout is left out when that is not there. */
async function checkWith(folder, name, work) {
  if (folder && existsSync(folder)) await check(name, () => work(folder));
  else say(`== ${name}: not run, since its folder is not there`);
}

async function allTests() {
  const report = join(mkdtempSync(join(tmpdir(), 'siteloupe-ci-')), 'tests.json');
  const args = ['scripts/test.js', '--reporter=default', '--reporter=json', `--outputFile.json=${report}`];
  const code = await exitCodeOf(process.execPath, args, {
    env: { ...process.env, SITELOUPE_REQUIRE_ALL_TESTS: '1' },
  });
  if (!existsSync(report)) throw new ScriptError('The tests did not run.');
  const { numPassedTests, numFailedTests } = readJson(report);
  tally.passed += numPassedTests;
  tally.failed += numFailedTests;
  if (numFailedTests > 0) throw new FailedTests('Some tests failed.');
  if (code !== 0) throw new ScriptError('A test file did not load, or an error escaped its test.');
}

// Nothing here may fetch the Electron binary, or a prebuilt SQLite from outside the registry.
process.env.ELECTRON_OVERRIDE_DIST_PATH ??= join(root, 'release', 'no-electron');
process.env.npm_config_build_from_source = 'true';

const debian = inBackground(
  installDebian({
    chromium: ['chromium', 'fonts-liberation'],
    'redis-server': 'redis-server',
    openssl: 'openssl',
    nginx: 'nginx',
    apache2: 'apache2-bin',
    tinyproxy: 'tinyproxy-bin',
  }),
);
const tools = inBackground(extraTools());
const installed = inBackground(install());
const sqlite = inBackground(installed.then(compileSqlite));
const built = inBackground(installed.then(() => buildStale(['node', 'preload', 'renderer', 'types'])));
const node = (file, ...args) => run(process.execPath, [file, ...args]);

// While SQLite compiles for Node 20, on one core: the checks that do without it.
await check('lint', () =>
  installed.then(() => runTool('@biomejs/biome', ['ci', '--colors=off', '--error-on-warnings', '.'])),
);
await check('layers', () => node('scripts/check-layers.js'));
await check('types', async () => {
  await installed;
  for (const project of ['tsconfig.json', 'renderer']) await runTool('typescript', ['-p', project]);
});
await check('build', () => built);
await check('workflow', async () =>
  run((await tools).actionlint, ['.github/workflows/release.yml', '.github/workflows/test.yml']),
);
await Promise.all([
  check('payload', () => built.then(async () => node('scripts/check-payload.js', (await tools).node24))),
  check('package-24', () => built.then(async () => node('scripts/check-package.js', (await tools).node24))),
]);
await check('tests-24', async () => {
  const [{ node24 }] = await Promise.all([tools, built, debian]);
  const engineOnly = ['--exclude=**/*.{browser,redis}.test.ts', '--reporter=dot', ...ON_NODE_24];
  await run(node24, [toolPath('vitest'), 'run', ...engineOnly], { env: withNode(node24) });
});

const ready = inBackground(Promise.all([sqlite, built]));
await Promise.all([
  check('package', () => ready.then(() => node('scripts/check-package.js'))),
  checkWith(folders.conformance, 'conformance', (folder) =>
    built.then(() => node('scripts/conformance.js', folder)),
  ),
  // The sites install packages of their own, and apt allows one installation at a time.
  checkWith(folders.sites, 'real-sites', (folder) =>
    Promise.all([debian, ready]).then(() => node('scripts/real-sites.js', folder)),
  ),
]);
await check('tests', () => Promise.all([debian, ready]).then(allTests));

await Promise.allSettled([debian, tools, sqlite, built]);
if (failures.length > 0) say(`Failed: ${failures.join(', ')}`);
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exitCode = tally.failed === 0 && tally.passed > 0 ? 0 : 1;
