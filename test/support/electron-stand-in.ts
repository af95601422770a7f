import { EventEmitter } from 'node:events';
import type * as Electron from 'electron';

type Listener = Parameters<EventEmitter['on']>[1];
type Handler = Parameters<Electron.IpcMain['handle']>[1];

/** What the stand-in offers of an Electron object must match electron.d.ts, events and other objects aside. */
type Like<Real> = Partial<Omit<Real, keyof EventEmitter | 'webContents' | 'webRequest' | 'commandLine'>>;

const SCREEN = { x: 0, y: 0, width: 1920, height: 1080 };

/**
 * Stands where the Electron binary would, for the real built main and preload bundles. It keeps Electron's rules
 * that they could break: what must come before or after `ready`, structured cloning, and the order of quitting.
 */
export function createStandIn(
  folder: string,
  { firstInstance = true, switches = new Map<string, string>() } = {},
) {
  const seen = {
    windows: [] as BrowserWindow[],
    menu: [] as Electron.MenuItemConstructorOptions[],
    messages: [] as string[],
    notifications: [] as Electron.NotificationConstructorOptions[],
    opened: [] as string[],
    trashed: [] as string[],
    saveDialogs: [] as Electron.SaveDialogOptions[],
    locks: [] as unknown[],
    blockers: new Set<number>(),
    badge: 0,
    sessionHandlers: new Map<string, unknown>(),
  };
  const answers = { save: '', open: '', proxy: 'DIRECT', keyring: true, button: 0, signed: true };
  const ipcHandlers = new Map<string, Handler>();
  const schemes = new Map<string, Parameters<Electron.Protocol['handle']>[1] | null>();
  const lifetime = new EventEmitter();
  const when = <T>(name: string) => new Promise<T>((resolve) => lifetime.once(name, resolve));
  const readiness = when<void>('ready');
  let ready = false;

  function mustBe(state: 'ready' | 'not ready', what: string) {
    if (ready !== (state === 'ready')) throw new Error(`${what} needs the app to be ${state}.`);
  }

  /** Answers whether a listener called `preventDefault`. */
  function raise(emitter: EventEmitter, name: string, details = {}, ...rest: unknown[]): boolean {
    let prevented = false;
    const preventDefault = () => {
      prevented = true;
    };
    emitter.emit(name, { ...details, preventDefault }, ...rest);
    return prevented;
  }

  class WebContents extends EventEmitter implements Like<Electron.WebContents> {
    readonly toRenderer = new EventEmitter();
    url = '';
    loads = 0;
    destroyed = false;
    openHandler?: Parameters<Electron.WebContents['setWindowOpenHandler']>[0];
    isDestroyed = () => this.destroyed;
    isLoading = () => false;
    reload = () => void this.loads++;
    loadedFile = '';
    printToPDF = async (options: Electron.PrintToPDFOptions) =>
      Buffer.from(`${options.pageSize} ${options.footerTemplate} ${this.loadedFile}`);
    setWindowOpenHandler(handler: Parameters<Electron.WebContents['setWindowOpenHandler']>[0]) {
      this.openHandler = handler;
    }
    send(channel: string, ...args: unknown[]) {
      if (this.destroyed) throw new Error('Object has been destroyed');
      this.toRenderer.emit(channel, { sender: 'ipcRenderer' }, ...structuredClone(args));
    }
  }

  class BrowserWindow extends EventEmitter implements Like<Electron.BrowserWindow> {
    readonly webContents = new WebContents();
    readonly options: Electron.BrowserWindowConstructorOptions;
    readonly progress: number[] = [];
    bounds: Electron.Rectangle;
    maximized = false;

    constructor(options: Electron.BrowserWindowConstructorOptions) {
      super();
      mustBe('ready', 'BrowserWindow');
      const { x = 0, y = 0, width = 800, height = 600 } = options;
      this.options = options;
      this.bounds = { x, y, width, height };
      seen.windows.push(this);
      raise(app, 'web-contents-created', {}, this.webContents);
    }
    isDestroyed = () => this.webContents.destroyed;
    isMinimized = () => false;
    isMaximized = () => this.maximized;
    isFocused = () => false;
    getNormalBounds = () => this.bounds;
    setProgressBar = (progress: number) => void this.progress.push(progress);
    focus() {}
    maximize() {
      this.maximized = true;
    }
    async loadFile(path: string) {
      this.webContents.loadedFile = await (await import('node:fs/promises')).readFile(path, 'utf8');
    }
    async loadURL(url: string) {
      if (!(await fetchFromApp(url)).ok) throw new Error('ERR_FAILED');
      this.webContents.url = url;
      this.webContents.loads++;
    }
    destroy() {
      raise(this, 'close');
      this.webContents.destroyed = true;
    }
    close() {
      this.destroy();
      app.emit('window-all-closed');
    }
  }

  class Notification extends EventEmitter implements Like<Electron.Notification> {
    static isSupported = () => true;
    show: () => void;
    constructor(options: Electron.NotificationConstructorOptions) {
      super();
      this.show = () =>
        void (answers.signed ? seen.notifications.push(options) : this.emit('failed', {}, 'Unsigned'));
    }
  }

  const app = Object.assign(new EventEmitter(), {
    isPackaged: true,
    whenReady: () => readiness,
    setName() {},
    setPath: () => mustBe('not ready', 'setPath'),
    getPath: () => folder,
    disableHardwareAcceleration: () => mustBe('not ready', 'disableHardwareAcceleration'),
    setAppUserModelId() {},
    setDesktopName: () => mustBe('not ready', 'setDesktopName'),
    addRecentDocument() {},
    setBadgeCount(count = 0) {
      seen.badge = count;
      return true;
    },
    requestSingleInstanceLock(data) {
      seen.locks.push(data);
      return firstInstance;
    },
    exit: (code = 0) => void lifetime.emit('exit', code),
  } satisfies Like<Electron.App>);

  const quit: Electron.App['quit'] = () => {
    if (raise(app, 'before-quit')) return;
    for (const window of seen.windows) if (!window.isDestroyed()) window.destroy();
    if (!raise(app, 'will-quit')) app.exit(0);
  };
  const commandLine = {
    hasSwitch: (name) => switches.has(name),
    getSwitchValue: (name) => switches.get(name) ?? '',
  } satisfies Like<Electron.CommandLine>;

  const keep = (name: string) => (handler: unknown) => void seen.sessionHandlers.set(name, handler);
  const defaultSession = {
    setPermissionRequestHandler: keep('request'),
    setPermissionCheckHandler: keep('check'),
    setSpellCheckerEnabled: keep('spelling'),
    setSpellCheckerLanguages() {},
    resolveProxy: async () => answers.proxy,
  } satisfies Like<Electron.Session>;
  const webRequest = { onBeforeRequest: keep('web') } satisfies Like<Electron.WebRequest>;

  const electron = {
    app: Object.assign(app, { quit, commandLine }),
    BrowserWindow,
    Notification,
    nativeTheme: { shouldUseDarkColors: false } satisfies Like<Electron.NativeTheme>,
    Menu: {
      buildFromTemplate: (template: Electron.MenuItemConstructorOptions[]) => template,
      setApplicationMenu(template: Electron.MenuItemConstructorOptions[]) {
        mustBe('ready', 'Menu');
        seen.menu = template;
      },
    },
    ipcMain: {
      handle(channel, handler) {
        if (ipcHandlers.has(channel))
          throw new Error(`Attempted to register a second handler for '${channel}'`);
        ipcHandlers.set(channel, handler);
      },
    } satisfies Like<Electron.IpcMain>,
    protocol: {
      registerSchemesAsPrivileged(list) {
        mustBe('not ready', 'registerSchemesAsPrivileged');
        for (const { scheme, privileges } of list) if (privileges?.standard) schemes.set(scheme, null);
      },
      handle(scheme, handler) {
        mustBe('ready', 'protocol.handle');
        if (schemes.has(scheme)) schemes.set(scheme, handler);
      },
    } satisfies Like<Electron.Protocol>,
    session: {
      get defaultSession() {
        mustBe('ready', 'session');
        return { ...defaultSession, webRequest };
      },
    },
    screen: {
      getPrimaryDisplay: (): Like<Electron.Display> => ({ workArea: SCREEN }),
      getAllDisplays: (): Like<Electron.Display>[] => [{ workArea: SCREEN }],
    },
    dialog: {
      async showSaveDialog(_parent: unknown, options?: Electron.SaveDialogOptions) {
        seen.saveDialogs.push(options ?? {});
        return { canceled: !answers.save, filePath: answers.save };
      },
      showOpenDialog: async () => ({
        canceled: !answers.open,
        filePaths: answers.open ? [answers.open] : [],
      }),
      async showMessageBox(_parent: unknown, options?: Electron.MessageBoxOptions) {
        seen.messages.push(options?.message ?? '');
        return { response: answers.button, checkboxChecked: false };
      },
      showErrorBox: (_title, content) => void seen.messages.push(content),
    } satisfies Like<Electron.Dialog>,
    shell: {
      openExternal: async (url) => void seen.opened.push(url),
      showItemInFolder: (path) => void seen.opened.push(path),
      async trashItem(path) {
        await (await import('node:fs/promises')).rm(path);
        seen.trashed.push(path);
      },
    } satisfies Like<Electron.Shell>,
    safeStorage: {
      getSelectedStorageBackend: () => (answers.keyring ? 'gnome_libsecret' : 'basic_text'),
      isAsyncEncryptionAvailable: async () => ready && (answers.keyring || process.platform === 'linux'),
      encryptStringAsync: async (text) => Buffer.from(text).reverse(),
      decryptStringAsync: async (sealed) => ({ result: String(sealed.reverse()), shouldReEncrypt: false }),
    } satisfies Like<Electron.SafeStorage>,
    powerSaveBlocker: {
      start: () => seen.blockers.add(1).size,
      stop: (id) => seen.blockers.delete(id),
    } satisfies Like<Electron.PowerSaveBlocker>,
  };

  async function fetchFromApp(url: string): Promise<Response> {
    const handler = schemes.get(new URL(url).protocol.slice(0, -1));
    if (!handler) throw new Error('ERR_UNKNOWN_URL_SCHEME');
    return handler(new Request(url));
  }

  /** What `require('electron')` gives a sandboxed preload in this window. `from` changes who seems to be asking. */
  function rendererSide({ webContents }: BrowserWindow, exposed: Record<string, unknown>, from = {}) {
    const invoke: Electron.IpcRenderer['invoke'] = async (channel, ...args) => {
      const event = { sender: webContents, senderFrame: { parent: null, url: webContents.url }, ...from };
      const handler = ipcHandlers.get(channel);
      if (!handler) throw new Error(`No handler registered for '${channel}'`);
      return structuredClone(await Reflect.apply(handler, null, [event, ...structuredClone(args)]));
    };
    return {
      ipcRenderer: {
        invoke,
        on: (channel: string, listener: Listener) => webContents.toRenderer.on(channel, listener),
      },
      contextBridge: {
        exposeInMainWorld(name, api) {
          exposed[name] = api;
        },
      } satisfies Like<Electron.ContextBridge>,
      webUtils: { getPathForFile: () => '' } satisfies Like<Electron.WebUtils>,
    };
  }

  return {
    electron,
    seen,
    answers,
    raise,
    fetchFromApp,
    rendererSide,
    exited: when<number>('exit'),
    becomeReady() {
      ready = true;
      lifetime.emit('ready');
    },
  };
}
