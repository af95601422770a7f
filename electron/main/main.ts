import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { dataFolder } from '../engine/base/data-folder.ts';
import { readLaunch } from './arguments.ts';
import { runDesktop } from './desktop.ts';
import { runHeadless } from './headless.ts';
import { shareVaultKey } from './system-access.ts';

const launch = readLaunch(process.argv.slice(process.defaultApp ? 2 : 1), process.cwd());
const home = dataFolder();

app.setName('Siteloupe');
try {
  // Chromium's own files. The single-instance lock goes with this folder.
  const profile = join(home, launch.mode === 'window' ? 'window' : 'headless');
  mkdirSync(profile, { recursive: true });
  app.setPath('userData', profile);
  if (launch.mode === 'command') shareVaultKey(join(home, 'window'), profile);
} catch {
  // Electron's default will do; the engine says what is wrong with the data folder when it needs it.
}

if (launch.mode === 'window') runDesktop(home, launch.file);
else await runHeadless(home, launch.args);
