import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInThisContext } from 'node:vm';
import { WebSocket } from 'undici';
import { expect, vi } from 'vitest';
import { startServer } from '../../electron/cli/serve/server.ts';
import { apiOver } from '../../renderer/transport/channel.ts';
import { openSocket } from '../../renderer/transport/socket.ts';
import type { Api, ApiEvent, Events } from '../../shared/api.ts';
import { createStandIn } from './electron-stand-in.ts';

/** Records an API's events. `next` answers the first of that name from now on. */
export function watch(api: Api) {
  const events: ApiEvent[] = [];
  api.subscribe((event) => events.push(event));
  return {
    events,
    next: <Name extends keyof Events>(name: Name) =>
      new Promise<Events[Name]>((resolve) => {
        api.subscribe((event) => event.name === name && resolve(event.data));
      }),
  };
}

/** The window's own transport, on Node. */
export function socketTo(address: string) {
  vi.stubGlobal('WebSocket', WebSocket);
  return openSocket(`${address.replace(/^http/, 'ws')}socket`);
}

/** The browser host, with its data in `home`, as a window reaches it. */
export async function startBrowserHost(home: string) {
  const server = await startServer({ home });
  const channel = socketTo(server.address);
  const api = apiOver(channel);
  return {
    ...watch(api),
    api,
    server,
    readSaved: async ({ downloadUrl }) => (await fetch(downloadUrl)).text(),
    async close() {
      channel.close();
      await server.close();
    },
  };
}

/** Evaluates the built main bundle as Electron would, up to the moment before `ready`. */
export async function launchMain(home: string, args: string[] = [], options = {}) {
  const standIn = createStandIn(home, options);
  const { argv } = process;
  vi.resetModules();
  vi.doMock('electron', () => standIn.electron);
  vi.stubEnv('SITELOUPE_HOME', home);
  process.argv = ['siteloupe', ...args];
  const hooks = ['unhandledRejection', 'uncaughtException', 'uncaughtExceptionMonitor', 'SIGINT', 'SIGTERM'];
  const before = hooks.flatMap((name) => process.listeners(name));
  try {
    await import('../../dist/node/desktop.js');
  } finally {
    process.argv = argv;
    // The app's own would keep a stray error from failing the test.
    for (const name of hooks) {
      for (const listener of process.listeners(name))
        if (!before.includes(listener)) process.off(name, listener);
    }
  }
  return standIn;
}

/** Runs the window's preload bundle, which may require nothing but Electron, and answers what it exposed. */
export function runPreload(standIn, window, from = {}) {
  const exposed = {};
  const code = readFileSync(window.options.webPreferences.preload, 'utf8');
  runInThisContext(`(require) => {${code}\n}`)((name) => {
    expect(name).toBe('electron');
    return standIn.rendererSide(window, exposed, from);
  });
  return exposed;
}

/** The desktop host, from its built bundles, as its window reaches it. */
export async function startDesktopHost(home: string, args: string[] = [], beforeReady = (_standIn) => {}) {
  const standIn = await launchMain(home, args);
  beforeReady(standIn);
  standIn.becomeReady();
  await vi.waitUntil(() => standIn.seen.windows[0]?.webContents.url, { timeout: 60_000 });
  const [window] = standIn.seen.windows;
  const api = apiOver(runPreload(standIn, window).siteloupe);
  standIn.answers.save = join(home, 'saved.csv');
  return {
    ...watch(api),
    ...standIn,
    api,
    window,
    readSaved: async ({ path }) => readFileSync(path, 'utf8'),
    async close() {
      standIn.electron.app.quit();
      await standIn.exited;
    },
  };
}
