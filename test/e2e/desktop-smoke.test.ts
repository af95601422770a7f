import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { FuseV1Options, FuseVersion, flipFuses } from '@electron/fuses';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/lib/programs.js';
import { scratch } from '../support/scratch.ts';
import { crawlStatus, openScreen } from '../support/window.ts';

/** electron-builder's output folder, to test the built app. Without it the checkout's own Electron is used. */
const release = process.env.SITELOUPE_SMOKE;
const checkoutBinary = join(root, 'node_modules', 'electron', 'path.txt');
const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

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

test('the desktop app crawls the demo site, shows a broken link and exports it', async ({ skip }) => {
  skip(!release && !(existsSync(checkoutBinary) && hasDisplay), 'not run: no Electron binary or no display');
  const folder = scratch();
  const target = release ? await inspectableCopy(folder) : { args: [join(root, 'dist/node/desktop.js')] };
  const app = await _electron.launch({
    ...target,
    env: { ...process.env, SITELOUPE_HOME: join(folder, 'home') },
  });
  onTestFinished(() => app.close());
  const out = join(folder, 'broken.csv');
  await app.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath });
  }, out);

  const page = await app.firstWindow();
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
});
