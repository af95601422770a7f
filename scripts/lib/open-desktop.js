import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { exitCodeOf, root, say } from './programs.js';

/** An Electron that fails sooner than this never showed a window. */
const START_UP_MS = 10_000;

/** The package fetches its binary at first use, and is noisy when it cannot. */
function findElectron() {
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && !existsSync(join(root, 'node_modules/electron/path.txt'))) {
    say('Fetching Electron…');
  }
  const { stdout } = spawnSync(process.execPath, ['-p', 'require("electron")'], {
    cwd: root,
    encoding: 'utf8',
  });
  const path = stdout.trim().split('\n').at(-1);
  return existsSync(path) ? path : null;
}

/** Runs the desktop app to its end. Answers its exit code, or why it cannot run here. */
export async function openDesktop(args, cwd) {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY)
    return { obstacle: 'There is no display' };
  const electron = findElectron();
  if (!electron) return { obstacle: 'The Electron binary is not available' };
  // Editors built on Electron leave this set in their terminals.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const startedAt = performance.now();
  const app = [join(root, 'dist/node/desktop.js'), ...args];
  const code = await exitCodeOf(electron, app, { cwd, env, stdio: 'inherit' }).catch(() => 1);
  if (code !== 0 && performance.now() - startedAt < START_UP_MS)
    return { obstacle: 'Electron did not start' };
  return { code };
}
