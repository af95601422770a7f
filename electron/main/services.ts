import { homedir } from 'node:os';
import { basename, dirname, extname, join } from 'node:path';
import { app, type BrowserWindow, dialog, shell } from 'electron';
import type { HostServices } from '../engine/api/host.ts';
import type { Log } from '../engine/api/log-file.ts';
import { printToPdf } from './print-pdf.ts';
import { systemAccess } from './system-access.ts';

/** On Windows this fails when the folder has been redirected to a drive that is away. */
function userFolder(name: 'downloads' | 'documents'): string {
  try {
    return app.getPath(name);
  } catch {
    return homedir();
  }
}

interface Desktop {
  home: string;
  log: Log;
  showWindow(): BrowserWindow;
  notify(title: string, body: string): void;
}

export function desktopServices({ home, log, showWindow, notify }: Desktop): HostServices {
  // Dialogs do not remember their folder.
  let saveFolder = userFolder('downloads');
  let openFolder = userFolder('documents');
  return {
    kind: 'desktop',
    ...systemAccess(home),
    log,
    notify,
    printToPdf,
    async chooseDestination(name) {
      const extension = extname(name).slice(1);
      const { canceled, filePath } = await dialog.showSaveDialog(showWindow(), {
        defaultPath: join(saveFolder, name),
        filters: extension ? [{ name: extension.toUpperCase(), extensions: [extension] }] : [],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      if (canceled || !filePath) return null;
      saveFolder = dirname(filePath);
      return {
        path: filePath,
        deliver: () => ({ name: basename(filePath), path: filePath, downloadUrl: null }),
      };
    },
    async chooseProject() {
      const { filePaths } = await dialog.showOpenDialog(showWindow(), {
        defaultPath: openFolder,
        filters: [{ name: 'Siteloupe projects', extensions: ['siteloupe'] }],
        properties: ['openFile'],
      });
      const [path] = filePaths;
      if (!path) return null;
      openFolder = dirname(path);
      app.addRecentDocument(path);
      return path;
    },
    async confirm({ question, detail, yes }) {
      const { response } = await dialog.showMessageBox(showWindow(), {
        type: 'warning',
        message: question,
        detail,
        buttons: ['Cancel', yes],
        defaultId: 0,
        cancelId: 0,
      });
      return response === 1;
    },
    openExternal: (url) => shell.openExternal(url),
    trash: (path) => shell.trashItem(path),
  };
}
