import { spawn } from 'node:child_process';

const OPENERS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** Does nothing where there is no desktop: the address has been printed. */
export function openBrowser(address: string): void {
  const opener = OPENERS[process.platform];
  if (!opener && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return;
  const [program, ...first] = opener ?? ['xdg-open'];
  spawn(program, [...first, address], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
