import { resolve } from 'node:path';
import type { Config } from '../../shared/config.ts';
import { parseOverrides } from '../../shared/config.ts';
import type { SystemAccess } from '../engine/api/host.ts';
import { createSecretStore } from '../engine/api/secret-store.ts';
import { systemProxyFor } from '../engine/api/system-proxy.ts';
import { listCrawls } from '../engine/project/inspect.ts';
import { projectSettings, withProject } from '../engine/project/open.ts';

/**
 * The passwords that the desktop app has stored for a project, and the system's proxy: what a run on the project's own
 * site needs beyond its file. Settings that the user has `given` are left out.
 */
export async function storedAccess(
  system: SystemAccess,
  project: string,
  given: Partial<Config> = {},
): Promise<Partial<Config>> {
  const secrets = parseOverrides(await createSecretStore(system).load(resolve(project)));
  const proxy =
    system.systemProxy &&
    (await withProject(project, (db) =>
      projectSettings(db).proxy === null ? systemProxyFor(system, listCrawls(db)[0]?.starts[0]) : null,
    ));
  const stored = Object.entries({ ...(proxy && { proxy }), ...secrets });
  return Object.fromEntries(stored.filter(([key]) => !(key in given)));
}
