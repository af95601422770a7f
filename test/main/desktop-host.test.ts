import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { SECRET_MASK } from '../../shared/config/secrets.ts';
import { cli } from '../support/cli.ts';
import { launchMain, runPreload, startDesktopHost } from '../support/hosts.ts';
import { proxyServer } from '../support/proxy.ts';
import { makeScratch, scratch } from '../support/scratch.ts';
import { links, page, site } from '../support/site.ts';

describe('the built desktop app, against a stand-in for Electron', () => {
  const home = makeScratch();
  let app;
  beforeAll(async () => {
    app = await startDesktopHost(home.folder);
  });
  afterAll(async () => {
    await app.close();
    home.remove();
  });

  test('shows a sandboxed window with a narrow bridge', () => {
    const { webPreferences, icon } = app.window.options;
    expect(webPreferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
    expect(existsSync(icon)).toBe(true);
    const exposed = runPreload(app, app.window);
    expect(Object.keys(exposed)).toEqual(['siteloupe']);
    expect(Object.keys(exposed.siteloupe)).toEqual(['call', 'onEvents', 'pathForFile']);
  });

  test('serves the window’s files under a CSP, and no others', async () => {
    const response = await app.fetchFromApp('app://siteloupe/');
    expect(response.headers.get('content-security-policy')).toContain("script-src 'self';");
    expect(await response.text()).toContain('id="root"');
    for (const url of ['app://siteloupe/..%2F..%2Fpackage.json', 'app://siteloupe/%', 'app://other/']) {
      expect((await app.fetchFromApp(url)).status).toBe(404);
    }
  });

  test.each([
    ['another window', { sender: {} }],
    ['a frame that has gone', { senderFrame: null }],
    ['an inner frame', { senderFrame: { parent: {}, url: 'app://siteloupe/' } }],
    ['another site', { senderFrame: { parent: null, url: 'app://siteloupe.example/' } }],
  ])('answers no request from %s', async (_, from) => {
    const reply = await runPreload(app, app.window, from).siteloupe.call({ name: 'app.state', args: {} });
    expect(reply).toEqual({ error: { code: 'input', message: expect.stringContaining('own window') } });
  });

  test('prints the client’s report itself, in a hidden window without scripts', async () => {
    const [server, path] = [await site({ '/': links('/gone') }), join(home.folder, 'printed.siteloupe')];
    await cli(['crawl', server.url(), '--project', path]);
    await app.api.call('project.open', { path });
    onTestFinished(() => app.api.call('project.close', {}));
    app.answers.save = join(home.folder, 'audit.pdf');
    await app.api.call('deliverables.print', { crawlId: 1, saveAs: 'audit.pdf' });
    expect(readFileSync(app.answers.save, 'utf8')).toMatch(/^A4 .*pageNumber.*Fix list.*\/gone/s);
    const printer = app.seen.windows.pop();
    expect(printer.options).toMatchObject({ show: false, webPreferences: { javascript: false } });
    expect(printer.isDestroyed()).toBe(true);
    app.seen.saveDialogs.pop();
    app.answers.save = '';
  });

  test('asks before it follows a project from elsewhere, and the first button declines', async () => {
    const [server, path] = [await site({ '/': page('Home') }), join(home.folder, 'received.siteloupe')];
    await cli(['crawl', server.url(), '--project', path, '--allow-private'], {
      env: { SITELOUPE_HOME: scratch() },
    });
    await app.api.call('project.open', { path });
    onTestFinished(() => app.api.call('project.close', {}));
    const recheck = () => app.api.call('crawl.recheck', { crawlId: 1, urls: [server.url()] });
    await expect(recheck()).rejects.toThrow('Cancelled');
    expect([app.seen.messages.pop(), server.hits('/')]).toEqual(['Do you trust received.siteloupe?', 1]);
    app.answers.button = 1;
    await recheck();
    app.answers.button = 0;
    expect([app.seen.messages.splice(0).length, server.hits('/')]).toEqual([1, 2]);
  });

  test('keeps the window from navigating, opening others, using devices or reaching the web', () => {
    const { webContents } = app.window;
    expect(app.raise(webContents, 'will-navigate', { url: 'https://example.com/' })).toBe(true);
    expect(app.raise(webContents, 'will-navigate', { url: 'app://siteloupe/' })).toBe(false);
    expect(webContents.openHandler({ url: 'https://example.com/' })).toEqual({ action: 'deny' });
    const { check, request, web, spelling } = Object.fromEntries(app.seen.sessionHandlers);
    const answers = [];
    request(null, 'media', (answer) => answers.push(answer));
    for (const url of ['https://example.com/', 'app://siteloupe/'])
      web({ url }, ({ cancel }) => answers.push(cancel));
    expect([...answers, check(null, 'clipboard-sanitized-write'), spelling]).toEqual([
      false,
      true,
      false,
      true,
      false,
    ]);
  });

  test('passes menu commands to the window, and shows the log from the Help menu', async () => {
    const click = (id) =>
      app.seen.menu
        .flatMap(({ submenu }) => submenu ?? [])
        .find((item) => item.id === id)
        .click();
    const command = app.next('menu.command');
    click('export');
    expect(await command).toBe('export');
    click('show-log');
    expect(readFileSync(app.seen.opened.pop(), 'utf8')).toMatch(/Siteloupe \d+\.\d+/);
  });

  test('opens web addresses in the user’s browser', async () => {
    await app.api.call('app.openExternal', { url: 'https://example.com/a b' });
    expect(app.seen.opened).toEqual(['https://example.com/a%20b']);
  });

  test('reloads a window that has crashed', async () => {
    app.raise(app.window.webContents, 'render-process-gone', {}, { reason: 'oom', exitCode: 1 });
    await expect.poll(() => app.window.webContents.loads).toBe(2);
  });

  test('crawls through the system’s proxy without storing it, and announces the end of a long crawl', async () => {
    let open = false;
    const proxy = await proxyServer();
    const shop = await site({ '/': () => vi.waitUntil(() => open, 60_000).then(() => page('Home')) });
    app.answers.proxy = `PROXY ${new URL(proxy.url).host}; DIRECT`;
    const ended = app.next('crawl.ended');
    await app.api.call('crawl.start', { starts: [shop.url()] });
    await expect.poll(() => shop.hits('/') > 0 && app.seen.blockers.size).toBe(1);
    const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
    onTestFinished(() => later.mockRestore());
    open = true;
    await ended;
    app.answers.proxy = 'DIRECT';

    expect(proxy.asked).toContain(`GET ${shop.url()}`);
    expect((await app.api.call('settings.get', {})).proxy).toBeNull();
    expect(app.seen.notifications).toEqual([
      { title: 'Crawl finished', body: `${shop.url()}: 1 page, 0 broken links.` },
    ]);
    expect([app.window.progress[0] >= 0, app.window.progress.at(-1), app.seen.blockers.size]).toEqual([
      true,
      -1,
      0,
    ]);
  });

  test('answers null when a dialog is cancelled, and never exports over the project', async () => {
    const request = { crawlId: 1, view: { report: 'pages' }, format: 'csv', saveAs: 'a:b.csv' };
    app.answers.save = '';
    expect(await app.api.call('table.export', request)).toBeNull();
    expect(app.seen.saveDialogs.at(-1).defaultPath).toBe(join(home.folder, 'a-b.csv'));
    expect(await app.api.call('project.open', {})).toBeNull();
    app.answers.save = (await app.api.call('app.state', {})).project.path;
    await expect(app.api.call('table.export', request)).rejects.toThrow('project');
  });

  test('opens the file of a second instance, or says why it cannot', async () => {
    const { path } = await app.api.call('project.create', { name: 'Second' });
    await app.api.call('project.close', {});
    const second = (file) => app.raise(app.electron.app, 'second-instance', {}, [], '/', { file });
    second(path);
    await expect.poll(async () => (await app.api.call('app.state', {})).project?.name).toBe('Second');
    second(join(home.folder, 'absent.siteloupe'));
    await expect.poll(() => app.seen.messages).toEqual([expect.stringContaining('no project file')]);
    await app.api.call('project.delete', { path });
    expect([app.seen.trashed, app.seen.windows.length]).toEqual([[path], 1]);
  });
});

test('quitting in mid-crawl keeps the crawl, the password and the window for the next start', async () => {
  const home = scratch();
  const shop = await site({ '/': page('Home', links('/held')), '/held': () => undefined });
  const first = await startDesktopHost(home);
  await first.api.call('settings.update', { settings: { basicAuth: 'me:hunter2' } });
  const { crawlId } = await first.api.call('crawl.start', { starts: [shop.url()] });
  const { path } = (await first.api.call('app.state', {})).project;
  await expect.poll(() => shop.hits('/held')).toBe(1);
  Object.assign(first.window, { bounds: { x: 40, y: 50, width: 1200, height: 800 }, maximized: true });
  await first.close();
  expect(readdirSync(dirname(path))).toHaveLength(1);

  shop.routes['/held'] = page('Held');
  // As macOS does, before the app is ready.
  const next = await startDesktopHost(home, [], ({ raise, electron }) =>
    raise(electron.app, 'open-file', {}, path),
  );
  onTestFinished(next.close);
  expect(next.window).toMatchObject({ bounds: first.window.bounds, maximized: true });
  await expect
    .poll(async () => (await next.api.call('app.state', {})).project?.crawls[0].state)
    .toBe('stopped');
  const ended = next.next('crawl.ended');
  await next.api.call('crawl.resume', { crawlId });
  expect(await ended).toMatchObject({ state: 'finished', pages: 2 });
  expect(shop.requests.at(-1).headers.authorization).toBe(`Basic ${btoa('me:hunter2')}`);
});

test('without a keyring a password is kept in memory only', async () => {
  const home = scratch();
  writeFileSync(join(home, 'window.json'), '{ cut sho');
  const app = await startDesktopHost(home);
  onTestFinished(app.close);
  app.answers.keyring = false;
  await app.api.call('project.create', { name: 'Shop' });
  const { basicAuth } = await app.api.call('settings.update', { settings: { basicAuth: 'me:hunter2' } });
  expect([basicAuth, existsSync(join(home, 'secrets.json'))]).toEqual([SECRET_MASK, false]);
});

test('a second instance hands its file over and exits', async () => {
  const home = scratch();
  const file = join(home, 'my site.siteloupe');
  const second = await launchMain(home, [pathToFileURL(file).href], { firstInstance: false });
  expect([await second.exited, second.seen.locks, second.seen.windows]).toEqual([0, [{ file }], []]);
});

/** Answers the spy on what a command that runs in this process prints. */
function watchPrinting() {
  const printed = vi.spyOn(process.stdout, 'write').mockImplementation((_text, done) => {
    done?.();
    return true;
  });
  const noted = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => {
    printed.mockRestore();
    noted.mockRestore();
    process.exitCode = undefined;
  });
  return printed;
}

const launchCommand = (home, ...args) =>
  launchMain(home, ['--ozone-platform=headless', '--', ...args], {
    switches: new Map([['ozone-platform', 'headless']]),
  });

test('a notification that fails becomes a badge, and a scheduled run has the stored password and the system’s proxy', async () => {
  const [home, proxy] = [scratch(), await proxyServer()];
  const shop = await site({ '/': links('/prices'), '/prices': page('Prices') });
  const app = await startDesktopHost(home);
  await app.api.call('settings.update', { settings: { basicAuth: 'me:hunter2' } });
  const ended = app.next('crawl.ended');
  await app.api.call('crawl.start', { starts: [shop.url()] });
  await ended;
  const { path } = (await app.api.call('app.state', {})).project;
  app.answers.signed = false;
  delete shop.routes['/prices'];
  await app.api.call('monitor.run', { all: true });
  expect([app.seen.notifications, app.seen.badge]).toEqual([[], 1]);
  app.raise(app.electron.app, 'browser-window-focus');
  expect(app.seen.badge).toBe(0);
  await app.close();

  watchPrinting();
  writeFileSync(join(home, 'window', 'Local State'), 'the key');
  const asked = shop.requests.length;
  const run = await launchCommand(
    home,
    'monitor',
    path,
    '--scheduled',
    '--min-interval=1s',
    '--max-interval=1s',
  );
  run.answers.proxy = `PROXY ${new URL(proxy.url).host}`;
  await new Promise((resolve) => setTimeout(resolve, 1000));
  run.becomeReady();
  expect(await run.exited).toBe(0);
  const logins = shop.requests.slice(asked).map(({ headers }) => headers.authorization);
  expect([...new Set(logins)]).toEqual([`Basic ${btoa('me:hunter2')}`]);
  expect(proxy.asked.join()).toContain(new URL(shop.url()).host);
  expect(readFileSync(join(home, 'headless', 'Local State'), 'utf8')).toBe('the key');
});

test('a command runs with no window and no lock, and ends with its own exit code', async () => {
  const home = scratch();
  const shop = await site({ '/': page('Home', links('/gone')) });
  const project = join(home, 'nightly.siteloupe');
  const printed = watchPrinting();
  const run = await launchCommand(home, 'crawl', shop.url(), '--project', project);
  run.becomeReady();
  expect([await run.exited, run.seen.locks, run.seen.windows, existsSync(project)]).toEqual([
    1,
    [],
    [],
    true,
  ]);
  expect(printed.mock.calls.join('')).toContain('/gone');
});

test.runIf(process.platform === 'linux')(
  'on Linux a command restarts the app without a display',
  async () => {
    const home = scratch();
    const appImage = join(home, 'Siteloupe.AppImage');
    writeFileSync(appImage, '#!/bin/sh\nprintf "%s\\n" "$@" > "$0.args"\nexit 2\n', { mode: 0o755 });
    vi.stubEnv('APPIMAGE', appImage).stubEnv('APPDIR', dirname(process.execPath));
    process.versions.electron = '45.0.0';
    onTestFinished(() => {
      delete process.versions.electron;
      vi.unstubAllEnvs();
    });
    const run = await launchMain(home, ['monitor', 'my shop.siteloupe']);
    expect(await run.exited).toBe(2);
    expect(readFileSync(`${appImage}.args`, 'utf8')).toBe(
      '--ozone-platform=headless\n--\nmonitor\nmy shop.siteloupe\n',
    );
  },
);
