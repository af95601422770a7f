import { lookup } from 'node:dns/promises';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hasLogin } from '../../../shared/config/login.ts';
import type { Config } from '../../../shared/config.ts';
import { parseConfig } from '../../../shared/config.ts';
import { siteKey, sitesOf, windowCrawlOf } from '../../../shared/crawl-history.ts';
import { SiteloupeError } from '../../../shared/errors.ts';
import { bareHost, isOnPrivateNetwork } from '../net/address-policy.ts';
import { crawlConfig, listCrawls } from '../store/crawls.ts';
import { projectSettings } from '../store/project-meta.ts';
import type { Db } from '../store/sqlite.ts';
import { requireGranted } from '../store/trust/grants.ts';
import { permissionsOf } from '../store/trust/permissions.ts';
import { projectPermissions } from '../store/trust/project-trust.ts';
import type { ProjectTask } from './crawl/types.ts';
import { withProject } from './open.ts';

// What a user types allows itself. What an assistant asks for does not, since a crawled page may have put it up to it.

/** Throws unless the assistant may read this file or folder. */
type RequireReadable = (path: string) => unknown;

/** Refuses a project that would do what its user has not allowed, or read files that the assistant was not given. */
export function requireAllowed(db: Db, requireReadable: RequireReadable): void {
  requireGranted(db.name, projectPermissions(db));
  const crawls = listCrawls(db);
  for (const { caFile } of [projectSettings(db), ...crawls.map(({ id }) => crawlConfig(db, id))])
    if (caFile) requireReadable(resolve(caFile));
  for (const url of crawls.flatMap(({ starts }) => starts))
    if (url.startsWith('file:')) requireReadable(fileURLToPath(new URL('.', url)));
}

async function requireNewSite(url: string): Promise<void> {
  const host = bareHost(new URL(url).hostname);
  const found = await lookup(host, { all: true }).catch(() => []);
  if (found.some(({ address }) => isOnPrivateNetwork(address)))
    throw new SiteloupeError(
      'input',
      `${host} is on a private network, so its first crawl must be the user’s own.`,
    );
}

/**
 * The crawl that an assistant asks for: of `url`, or else of the project's site again, under the project's settings with
 * `changes`. `access` is what the project's own site needs beyond the file.
 */
export async function unattendedCrawl(
  file: string,
  { url, changes, access }: { url?: string; changes: Partial<Config>; access(): Promise<Partial<Config>> },
  requireReadable: RequireReadable,
): Promise<ProjectTask> {
  const known = existsSync(file)
    ? await withProject(file, (db) => {
        requireAllowed(db, requireReadable);
        return { crawls: listCrawls(db), settings: projectSettings(db) };
      })
    : null;
  const sites = sitesOf(known?.crawls ?? []);
  const last = windowCrawlOf(known?.crawls ?? []);
  const starts = url === undefined ? last?.starts : [url];
  if (!starts) throw new SiteloupeError('input', `${file} has no crawl to repeat; give a url.`);
  if (url !== undefined && !sites.includes(siteKey(url))) {
    if (sites.length > 0 || (known && hasLogin(known.settings)))
      throw new SiteloupeError(
        'input',
        `${file} is not about ${siteKey(url)}; name a new project for that site.`,
      );
    await requireNewSite(url);
  }
  const config = parseConfig({ ...known?.settings, ...(known && (await access())), ...changes });
  // Another scheme or host of the same site may need a permission of its own.
  if (known) requireGranted(file, permissionsOf(known.settings, starts));
  return { type: 'new', starts, list: url === undefined && last?.isList, config };
}
