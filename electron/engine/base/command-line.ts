import { join } from 'node:path';
import { packageRoot } from './package-root.ts';

/** Chromium picks its platform before any JavaScript runs, so this works only as a real argument. */
const HEADLESS_SWITCH = '--ozone-platform=headless';

/** An AppImage is mounted somewhere else each time. Its variables may also be another app's, inherited. */
function program(): string {
  const { APPIMAGE, APPDIR } = process.env;
  return APPIMAGE && APPDIR && process.execPath.startsWith(APPDIR) ? APPIMAGE : process.execPath;
}

/** How a scheduler starts this installation's command line: the program, then its first arguments. */
export function commandLine(): string[] {
  if (!process.versions.electron) return [process.execPath, join(packageRoot, 'dist', 'node', 'cli.js')];
  const fromCheckout = 'defaultApp' in process && process.defaultApp;
  return [
    program(),
    ...(fromCheckout ? [join(packageRoot, 'dist', 'node', 'desktop.js')] : []),
    ...(process.platform === 'linux' ? [HEADLESS_SWITCH] : []),
    // Keeps our flags from Chromium. On Windows, Electron refuses arguments after a URL without it.
    '--',
  ];
}
