import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The user's data folder, which the desktop app and `siteloupe serve` share. */
export function dataFolder(env = process.env, platform = process.platform): string {
  if (env.SITELOUPE_HOME) return resolve(env.SITELOUPE_HOME);
  if (platform === 'win32') {
    // Not the roaming profile: projects are large, and SQLite's WAL does not work on a network drive.
    return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Siteloupe');
  }
  if (platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Siteloupe');
  return join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'siteloupe');
}

/** Where the window keeps the projects that it creates. */
export const projectsFolder = (home: string) => join(home, 'projects');

export const PROJECT_EXTENSION = '.siteloupe';
