import { join } from 'node:path';
import { packageRoot } from '../package-root.ts';

/** Chromium picks its platform before any JavaScript runs, so this works only as a real argument. */
export const HEADLESS_SWITCH = '--ozone-platform=headless';

/** How a scheduler starts this installation's command line: the program, then its first arguments. */
export function commandLine(): string[] {
  if (!process.versions.electron) return [process.execPath, join(packageRoot, 'dist', 'node', 'cli.js')];
  const fromCheckout = 'defaultApp' in process && process.defaultApp;
  return [
    // An AppImage is mounted somewhere else each time.
    process.env.APPIMAGE ?? process.execPath,
    ...(fromCheckout ? [join(packageRoot, 'dist', 'node', 'desktop.js')] : []),
    ...(process.platform === 'linux' ? [HEADLESS_SWITCH] : []),
    // Keeps our flags from Chromium. On Windows, Electron refuses arguments after a URL without it.
    '--',
  ];
}
