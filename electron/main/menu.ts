import type { MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '../../shared/api.ts';

export interface MenuActions {
  command(command: MenuCommand): void;
  showLog(): void;
  showDataFolder(): void;
  /** Absent in a build that does not know where its releases are. */
  checkForUpdates?(): void;
}

const line: Item = { type: 'separator' };

export function menuTemplate(actions: MenuActions, { mac, developer }: { mac: boolean; developer: boolean }) {
  const item = (label: string, command: MenuCommand, accelerator?: string): Item => ({
    id: command,
    label,
    accelerator,
    click: () => actions.command(command),
  });
  const only = (wanted: boolean, ...items: Item[]) => (wanted ? items : []);
  const about = item('About Siteloupe', 'about');
  const settings = item('Settings…', 'settings', 'CmdOrCtrl+,');

  const template: Item[] = [
    ...only(mac, {
      label: 'Siteloupe',
      submenu: [
        about,
        line,
        settings,
        line,
        { role: 'services' },
        line,
        { role: 'hide' },
        { role: 'hideOthers' },
        { role: 'unhide' },
        line,
        { role: 'quit' },
      ],
    }),
    {
      label: '&File',
      submenu: [
        item('New Project', 'new-project', 'CmdOrCtrl+N'),
        item('Open Project…', 'open-project', 'CmdOrCtrl+O'),
        ...only(mac, { role: 'recentDocuments', submenu: [{ role: 'clearRecentDocuments' }] }),
        line,
        item('Export…', 'export', 'CmdOrCtrl+E'),
        line,
        ...(mac ? only(true, { role: 'close' }) : only(true, settings, line, { role: 'quit' })),
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        item('Commands and Search…', 'palette', 'CmdOrCtrl+K'),
        line,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        line,
        { role: 'togglefullscreen' },
        ...only(developer, line, { role: 'toggleDevTools' }),
      ],
    },
    {
      label: '&Crawl',
      submenu: [
        item('Crawl Again', 'crawl-again', 'CmdOrCtrl+R'),
        item('Pause or Resume', 'pause-resume', 'CmdOrCtrl+Shift+P'),
        item('Stop', 'stop', 'CmdOrCtrl+.'),
      ],
    },
    ...only(mac, { role: 'windowMenu' }),
    {
      role: 'help',
      label: '&Help',
      submenu: [
        item('Connect an Assistant…', 'assistant'),
        ...only(Boolean(actions.checkForUpdates), {
          id: 'updates',
          label: 'Check for Updates…',
          click: () => actions.checkForUpdates?.(),
        }),
        line,
        { id: 'show-log', label: 'Show Log File', click: () => actions.showLog() },
        { id: 'show-data', label: 'Show Data Folder', click: () => actions.showDataFolder() },
        ...only(!mac, line, about),
      ],
    },
  ];
  return template;
}
