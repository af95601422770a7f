import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import type { RecentProject } from '../../../shared/api/projects.ts';
import { codeOf } from '../../../shared/errors.ts';
import { safeFileName } from './file-name.ts';
import { jsonFile, unwritableHome } from './json-file.ts';

export const PROJECT_EXTENSION = '.siteloupe';

const entries = z.array(z.object({ path: z.string(), name: z.string(), openedAt: z.number() }));

export type RecentProjects = ReturnType<typeof createRecentProjects>;

/** The projects that the user has opened, and the folder where new ones go. */
export function createRecentProjects(home: string) {
  const folder = join(home, 'projects');
  const file = jsonFile(join(home, 'recent.json'), entries, []);

  return {
    /** Latest first. Whatever is in the projects folder is listed too, so that a lost list loses no project. */
    async list(): Promise<RecentProject[]> {
      const known = new Map((await file.read()).map((entry) => [entry.path, entry]));
      const own = (await readdir(folder).catch(() => []))
        .filter((name) => name.endsWith(PROJECT_EXTENSION))
        .map((name) => join(folder, name));
      const projects = [...new Set([...known.keys(), ...own])].map(async (path) => {
        const stats = await stat(path).catch(() => null);
        const found = { path, name: basename(path, PROJECT_EXTENSION), openedAt: stats?.mtimeMs ?? 0 };
        return { ...(known.get(path) ?? found), missing: stats === null };
      });
      return (await Promise.all(projects)).sort((a, b) => b.openedAt - a.openedAt);
    },
    touch: (path: string, name: string) =>
      file.update((all) => [
        { path, name, openedAt: Date.now() },
        ...all.filter((entry) => entry.path !== path),
      ]),
    rename: (path: string, name: string) =>
      file.update((all) => {
        const openedAt = all.find((entry) => entry.path === path)?.openedAt ?? Date.now();
        return [...all.filter((entry) => entry.path !== path), { path, name, openedAt }];
      }),
    forget: (path: string) => file.update((all) => all.filter((entry) => entry.path !== path)),
    owns: (path: string) => dirname(path) === folder,
    /** Creates an empty file that no other project has, and answers its path. */
    async reserve(name: string): Promise<string> {
      await mkdir(folder, { recursive: true }).catch((error) => {
        throw unwritableHome(folder, error);
      });
      for (let copy = 1; ; copy++) {
        const path = join(folder, `${safeFileName(name)}${copy > 1 ? `-${copy}` : ''}${PROJECT_EXTENSION}`);
        try {
          await writeFile(path, '', { flag: 'wx' });
          return path;
        } catch (error) {
          if (codeOf(error) !== 'EEXIST') throw unwritableHome(folder, error);
        }
      }
    },
  };
}
