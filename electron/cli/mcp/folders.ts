import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { SiteloupeError } from '../../../shared/errors.ts';
import { PROJECT_EXTENSION, projectsFolder } from '../../engine/base/data-folder.ts';

const refusal = (message: string) => new SiteloupeError('input', message);

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Where a path leads once its links are followed. Null for a link to nothing, as writing would create its target. */
function realPath(path: string): string | null {
  if (existsSync(path)) return realpathSync.native(path);
  const parent = dirname(path) === path ? null : realPath(dirname(path));
  const isLink = parent !== null && lstatSync(path, { throwIfNoEntry: false });
  return parent === null || isLink ? null : join(parent, basename(path));
}

function requireFolder(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync.native(path);
  throw refusal(`There is no folder at ${path}.`);
}

export interface FolderOptions {
  project?: string;
  folders: string[];
  home: string;
}

function defaultFolder({ project, home }: FolderOptions): string {
  if (project !== undefined) return dirname(resolve(project));
  mkdirSync(projectsFolder(home), { recursive: true });
  return projectsFolder(home);
}

export type Folders = ReturnType<typeof openFolders>;

/** The folders that the server was given. Every path that a tool names passes through here. */
export function openFolders(options: FolderOptions) {
  const given = options.folders.length > 0 ? options.folders : [defaultFolder(options)];
  const roots = given.map(requireFolder);
  const [first = ''] = roots;
  const own = options.project === undefined ? null : realPath(resolve(options.project));
  const home = realPath(options.home) ?? options.home;

  /** The data folder holds what the user has trusted, so a folder that contains it opens only its projects. */
  function opens(root: string, path: string): boolean {
    const isOwnData = isWithin(root, home) && isWithin(home, path) && !isWithin(projectsFolder(home), path);
    return isWithin(root, path) && !isOwnData;
  }

  /** A relative path starts at the first folder. */
  function inside(name: string): string {
    const wanted = resolve(first, name);
    // Even looking at a path on another machine would have Windows log in there.
    const isLocal = !wanted.startsWith('\\\\') || [...roots, ...given].some((root) => isWithin(root, wanted));
    const path = isLocal ? realPath(wanted) : null;
    if (path && (path === own || roots.some((root) => opens(root, path)))) return path;
    throw refusal(`${name} is outside the folders that this server was given: ${roots.join(', ')}.`);
  }

  return {
    roots,
    inside,
    /** The project that is named, or else the server's own, or else `fallback`. */
    project(named: string | undefined, fallback?: string): string {
      if (named === undefined && own !== null) return own;
      const name = named ?? fallback;
      if (name === undefined) throw refusal('Name a project; list_projects lists them.');
      const path = inside(name);
      if (path === own || path.endsWith(PROJECT_EXTENSION)) return path;
      throw refusal(`The name of a project ends in ${PROJECT_EXTENSION}, and ${name} does not.`);
    },
    /** A path for an export. No file is replaced, and none is hidden, as programs take those for their settings. */
    newFile(name: string): string {
      const path = inside(name);
      if (existsSync(path)) throw refusal(`${name} exists already; choose another name.`);
      const isPlain = roots.some(
        (root) => isWithin(root, path) && !/(^|[\\/])\.|:/.test(relative(root, path)),
      );
      if (isPlain) return path;
      throw refusal(`${name} has a colon or a hidden part; choose another name.`);
    },
    projects(): string[] {
      const found = roots.flatMap((root) =>
        readdirSync(root, { withFileTypes: true })
          .filter((entry) => entry.isFile() && entry.name.endsWith(PROJECT_EXTENSION))
          .map(({ name }) => join(root, name)),
      );
      return [...new Set([...(own && existsSync(own) ? [own] : []), ...found])];
    },
  };
}
