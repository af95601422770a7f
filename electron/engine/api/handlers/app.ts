import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { messageOf, SiteloupeError } from '../../../../shared/errors.ts';
import { readLicences, version } from '../../base/about.ts';
import { commandLine } from '../../base/command-line.ts';
import { PROJECT_EXTENSION, projectsFolder } from '../../base/data-folder.ts';
import { unwritableHome } from '../../base/json-file.ts';
import type { Core, CoreHandlers } from '../core.ts';

async function openProject({ workspace, events }: Core) {
  const file = workspace.current;
  if (file === null) return null;
  try {
    return await workspace.describe(file);
  } catch {
    // The thread may have died under the question, and a second one is asked of its replacement.
    return workspace.describe(file).catch(async (error) => {
      await workspace.turn(() => (workspace.current === file ? workspace.close() : undefined));
      events.emit({ name: 'engine.error', data: { message: messageOf(error) } });
      return null;
    });
  }
}

export const appHandlers: CoreHandlers<'app' | 'preferences' | 'job'> = {
  async 'app.state'(_, { core }) {
    const [project, recent] = await Promise.all([openProject(core), core.workspace.recent.list()]);
    return { version, host: core.host.kind, project, progress: core.slot.progress, recent };
  },
  async 'app.openExternal'({ url }, { core }) {
    // Any other scheme would let a crawled page choose a program to start.
    if (!URL.canParse(url) || !/^https?:$/.test(new URL(url).protocol)) {
      throw new SiteloupeError('input', `Only http and https addresses can be opened, not ${url}.`);
    }
    await core.host.openExternal?.(new URL(url).href);
  },
  'app.about': async (_, { core }) => ({
    version,
    licences: await readLicences(),
    logFile: core.host.log?.file ?? null,
  }),
  async 'app.assistant'({ allProjects }, { core: { host, workspace } }) {
    const project = allProjects ? null : workspace.file;
    // Given a folder for its exports, the server reaches no other client's project.
    const folder = project
      ? join(host.home, 'assistant', basename(project, PROJECT_EXTENSION))
      : projectsFolder(host.home);
    await mkdir(folder, { recursive: true }).catch((error) => {
      throw unwritableHome(folder, error);
    });
    const [command, ...first] = commandLine();
    const args = [...first, 'mcp', ...(project ? [project] : []), '--folder', folder];
    const siteloupe = { command, args, env: { SITELOUPE_HOME: host.home } };
    return { configuration: JSON.stringify({ mcpServers: { siteloupe } }, null, 2), folder };
  },
  'preferences.all': (_, { core }) => core.preferences.read(),
  'preferences.set': ({ key, value }, { core }) =>
    core.preferences.update((all) => ({ ...all, [key]: value })),
  'job.cancel': ({ jobId }, { core }) => core.jobs.cancel(jobId),
};
