import { existsSync } from 'node:fs';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import type { RecentProject } from '../../../shared/api/projects.ts';
import { codeOf } from '../../../shared/errors.ts';
import { PROJECT_EXTENSION, projectsFolder } from '../base/data-folder.ts';
import { jsonFile, unwritableHome } from '../base/json-file.ts';
import { safeFileName } from './file-name.ts';

const entry = z.object({
  path: z.string(),
  name: z.string(),
  openedAt: z.number(),
  resumable: z.boolean(),
  failed: z.boolean().default(false),
  sites: z.array(z.string()).default([]),
});
type Entry = z.infer<typeof entry>;

function unlisted(path: string, openedAt: number): Entry {
  return {
    path,
    name: basename(path, PROJECT_EXTENSION),
    openedAt,
    resumable: false,
    failed: false,
    sites: [],
  };
}

/** The projects that the user has opened, and the folder where new ones go. */
export function createRecentProjects(home: string) {
  const folder = projectsFolder(home);
  const file = jsonFile(join(home, 'recent.json'), z.array(entry), []);

  return {
    /** Latest first. Whatever is in the projects folder is listed too, so that a lost list loses no project. */
    async list(): Promise<RecentProject[]> {
      const known = new Map((await file.read()).map((entry) => [entry.path, entry]));
      const own = (await readdir(folder).catch(() => []))
        .filter((name) => name.endsWith(PROJECT_EXTENSION))
        .map((name) => join(folder, name));
      const projects = [...new Set([...known.keys(), ...own])].map(async (path) => {
        const stats = await stat(path).catch(() => null);
        return { ...(known.get(path) ?? unlisted(path, stats?.mtimeMs ?? 0)), missing: stats === null };
      });
      return (await Promise.all(projects)).sort((a, b) => b.openedAt - a.openedAt);
    },
    /** Changes what is listed about a project, and lists it if it is new. */
    note: (path: string, changes: Partial<Entry>) =>
      file.update((all) => [
        { ...(all.find((entry) => entry.path === path) ?? unlisted(path, Date.now())), ...changes },
        ...all.filter((entry) => entry.path !== path),
      ]),
    forget: (path: string) => file.update((all) => all.filter((entry) => entry.path !== path)),
    owns: (path: string) => dirname(path) === folder,
    /** The name, with a number after it if a project already has it. */
    async unusedName(name: string): Promise<string> {
      const taken = new Set(
        (await file.read()).filter(({ path }) => existsSync(path)).map((known) => known.name),
      );
      for (let copy = 1; ; copy++) {
        const numbered = copy > 1 ? `${name} (${copy})` : name;
        if (!taken.has(numbered)) return numbered;
      }
    },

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
