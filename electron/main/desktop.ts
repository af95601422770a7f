import { join } from 'node:path';
import { app, type BrowserWindow, dialog, Menu, protocol, session, shell } from 'electron';
import { z } from 'zod';
import type { MenuCommand } from '../../shared/api.ts';
import { messageOf, toWire } from '../../shared/errors.ts';
import { createEngine } from '../engine/api/engine.ts';
import { type Log, openLog } from '../engine/api/log-file.ts';
import { version } from '../engine/base/about.ts';
import { jsonFile } from '../engine/base/json-file.ts';
import { crawlStatus } from './crawl-status.ts';
import { relay, sendEvents } from './ipc.ts';
import { lockDownContents, lockDownSession } from './lock-down.ts';
import { menuTemplate } from './menu.ts';
import { createNotifier } from './notifications.ts';
import { SCHEME, serveWindow } from './protocol.ts';
import { desktopServices } from './services.ts';
import { systemAccess } from './system-access.ts';
import { updateCheck } from './updates.ts';
import { createWindow } from './window.ts';
import { type Place, placeSchema } from './window-place.ts';

/** The `appId` of electron-builder.yml, without which Windows shows no notification. */
const APP_ID = 'app.siteloupe.desktop';

const lockData = z.object({ file: z.string().nullable() });

/** Everything that needs Electron to be ready. Answers the way to show the window, with a project or without. */
async function start(home: string, log: Log): Promise<(file: string | null) => void> {
  const placeFile = jsonFile(join(home, 'window.json'), placeSchema, null);
  let place = await placeFile.read();
  let window: BrowserWindow | undefined;
  let quitting = false;
  const currentWindow = () => (window?.isDestroyed() ? undefined : window);

  function remember(now: Place) {
    place = now;
    placeFile.update(() => now).catch((error) => log.write(messageOf(error)));
  }

  function showWindow(): BrowserWindow {
    window = currentWindow() ?? createWindow(place, remember, log);
    if (window.isMinimized()) window.restore();
    window.focus();
    return window;
  }

  const notify = createNotifier(showWindow);

  function command(data: MenuCommand) {
    const { webContents } = showWindow();
    const send = () => sendEvents(currentWindow(), [{ name: 'menu.command', data }]);
    if (webContents.isLoading()) webContents.once('did-finish-load', send);
    else send();
  }

  const engine = createEngine(desktopServices({ home, log, showWindow, notify }));
  lockDownSession(session.defaultSession);
  protocol.handle(SCHEME, serveWindow);
  relay(engine, currentWindow);
  engine.subscribe(crawlStatus(currentWindow, notify));
  const actions = {
    command,
    showLog: () => shell.showItemInFolder(log.file),
    showDataFolder: () => void shell.openPath(home),
    checkForUpdates: updateCheck(showWindow, systemAccess(home)),
  };
  const template = menuTemplate(actions, { mac: process.platform === 'darwin', developer: !app.isPackaged });
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));

  app.on('will-quit', (event) => {
    event.preventDefault();
    if (quitting) return;
    quitting = true;
    // The read takes its turn after the write of the window's place.
    void Promise.allSettled([engine.close(), placeFile.read()]).then(() => app.exit(0));
  });

  return (file) => {
    // Opened again while the last crawl is still being put away.
    if (quitting)
      return app.relaunch({ args: [...process.argv.slice(1, process.defaultApp ? 2 : 1), file ?? ''] });
    const parent = showWindow();
    if (file === null) return;
    engine.call('project.open', { path: file }).then(
      () => app.addRecentDocument(file),
      (error) => dialog.showMessageBox(parent, { type: 'error', message: messageOf(error) }),
    );
  };
}

export function runDesktop(home: string, file: string | null): void {
  // The file goes in the lock's data, since a second instance's `argv` arrives reordered.
  if (!app.requestSingleInstanceLock({ file })) {
    app.exit(0);
    return;
  }

  const log = openLog(home);
  log.write(
    `Siteloupe ${version}, Electron ${process.versions.electron}, ${process.platform} ${process.arch}`,
  );
  const record = (error: unknown) => log.write(toWire(error).stack ?? messageOf(error));
  process.on('unhandledRejection', record);
  process.on('uncaughtExceptionMonitor', record);

  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  if (process.platform === 'linux') app.setDesktopName('siteloupe.desktop');
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);

  // Awaiting this at the top level would never return.
  const started = app.whenReady().then(() => start(home, log));
  const show = (project: string | null) =>
    started
      .then((showProject) => showProject(project))
      .catch((error) => {
        record(error);
        dialog.showErrorBox('Siteloupe could not start', `${messageOf(error)}\n\nThe log is at ${log.file}.`);
        app.exit(1);
      });

  app.on('web-contents-created', (_event, contents) => lockDownContents(contents));
  app.on('second-instance', (_event, _argv, _cwd, data) => show(lockData.safeParse(data).data?.file ?? null));
  // macOS sends this before the app is ready.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void show(path);
  });
  app.on('activate', () => show(null));
  // On macOS an app outlives its window, and the crawl goes on.
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
  void show(file);
}
