import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { FuseV1Options, FuseVersion, flipFuses } from '@electron/fuses';
import { _electron } from 'playwright-core';
import { extractText } from 'unpdf';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/lib/programs.js';
import { connect } from '../support/assistant.ts';
import { scratch } from '../support/scratch.ts';
import { page as html, site } from '../support/site.ts';
import { crawlStatus, openScreen } from '../support/window.ts';

/** electron-builder's output folder, to test the built app. Without it the checkout's own Electron is used. */
const release = process.env.SITELOUPE_SMOKE;
const checkoutBinary = join(root, 'node_modules', 'electron', 'path.txt');
const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

const MAIN = join(root, 'dist/node/desktop.js');
const environment = (folder) => ({ ...process.env, SITELOUPE_HOME: join(folder, 'home') });

const BUILT = {
  win32: ['win-unpacked', 'Siteloupe.exe'],
  darwin: [process.arch === 'arm64' ? 'mac-arm64' : 'mac', 'Siteloupe.app/Contents/MacOS/Siteloupe'],
  linux: ['linux-unpacked', 'siteloupe'],
};

/** Playwright drives Electron through `--inspect`, which the shipped fuses forbid: it gets a copy that allows it. */
async function inspectableCopy(folder) {
  const [built, program] = BUILT[process.platform];
  cpSync(resolve(release, built), join(folder, 'app'), { recursive: true, verbatimSymlinks: true });
  const executablePath = join(folder, 'app', program);
  await flipFuses(executablePath, {
    version: FuseVersion.V1,
    resetAdHocDarwinSignature: process.platform === 'darwin',
    [FuseV1Options.EnableNodeCliInspectArguments]: true,
  });
  return { executablePath };
}

/** The app as it ships, with the arguments that come before a command's. */
function withoutWindow() {
  const first = [...(process.platform === 'linux' ? ['--ozone-platform=headless'] : []), '--'];
  if (release) return { command: resolve(release, ...BUILT[process.platform]), first };
  return { command: createRequire(import.meta.url)('electron'), first: [MAIN, ...first] };
}

async function launch(folder, args = []) {
  const target = release ? { ...(await inspectableCopy(folder)), args } : { args: [MAIN, ...args] };
  const app = await _electron.launch({ ...target, env: environment(folder) });
  onTestFinished(() => app.close());
  return {
    app,
    page: await app.firstWindow(),
    async savingTo(name) {
      const path = join(folder, name);
      await app.evaluate(({ dialog }, filePath) => {
        dialog.showSaveDialog = async () => ({ canceled: false, filePath });
      }, path);
      return path;
    },
  };
}

beforeEach(({ skip }) => {
  skip(!release && !(existsSync(checkoutBinary) && hasDisplay), 'not run: no Electron binary or no display');
});

test('the desktop app crawls the demo site, shows a broken link, exports it and prints a PDF', async () => {
  const { app, page, savingTo } = await launch(scratch());
  const out = await savingTo('broken.csv');

  await page.getByRole('button', { name: 'Try the demo site' }).click();
  expect(await page.evaluate('typeof require + typeof process')).toBe('undefinedundefined');
  await crawlStatus(page).getByText('Finished').waitFor();
  await openScreen(page, 'Broken links');
  await page.getByRole('row').filter({ hasText: '404' }).first().waitFor();

  await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('export').click());
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Export/ })
    .click();
  await expect.poll(() => existsSync(out) && readFileSync(out, 'utf8')).toContain('404');

  const pdf = await savingTo('audit.pdf');
  const print = { name: 'deliverables.print', args: { crawlId: 1, saveAs: 'audit.pdf' } };
  expect(await page.evaluate((message) => window.siteloupe.call(message), print)).toHaveProperty(
    'result.path',
    pdf,
  );
  expect((await extractText(new Uint8Array(readFileSync(pdf)), { mergePages: true })).text).toContain(
    'Fix list',
  );
});

test('a command renders a page without a window, an assistant reads it, and its file opens in the app', async () => {
  const [folder, { command, first }] = [scratch(), withoutWindow()];
  const [project, env] = [join(folder, 'my app.siteloupe'), environment(folder)];
  const server = await site({
    '/': html('Before scripts', '<script>document.title = "After scripts"</script>'),
  });
  await promisify(execFile)(command, [...first, 'crawl', server.url(), '--render', '--project', project], {
    env,
  });

  const { client, data } = await connect({ command, args: [...first, 'mcp', project], env });
  expect((await data('read_report', { report: 'pages' })).rows[0].title).toBe('After scripts');
  await client.close();

  const { page } = await launch(folder, [project]);
  await openScreen(page, 'Pages');
  await page.getByRole('row').filter({ hasText: 'After scripts' }).waitFor();
});
