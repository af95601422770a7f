import { z } from 'zod';
import { verifyChoice } from '../../../shared/api/history.ts';
import { parseOverrides, SETTINGS } from '../../../shared/config.ts';
import { endingOf } from '../../../shared/crawl-history.ts';
import { SiteloupeError } from '../../../shared/errors.ts';
import { safeFileName } from '../../engine/api/file-name.ts';
import { PROJECT_EXTENSION } from '../../engine/base/data-folder.ts';
import { listCrawls } from '../../engine/project/inspect.ts';
import { withProject } from '../../engine/project/open.ts';
import { requireAllowed, unattendedCrawl } from '../../engine/project/unattended.ts';
import { storedAccess } from '../stored-access.ts';
import type { Answer } from './answers.ts';
import { crawlArguments, projectArgument, type Session, tool } from './tool.ts';

/** Clients give a call about a minute. */
const waitSeconds = z
  .number()
  .min(0)
  .max(50)
  .default(20)
  .describe('How long to wait for the end before answering.');

/** The settings that an assistant may change; null lifts a limit. None of them reaches a file, a program or another server. */
const choices = {
  maxPages: z.int().nullish().describe(SETTINGS.maxPages.description),
  maxDepth: z.int().nullish().describe(SETTINGS.maxDepth.description),
  external: z.boolean().optional().describe(SETTINGS.external.description),
  render: z.boolean().optional().describe(SETTINGS.render.description),
  includePaths: z.array(z.string()).optional().describe(SETTINGS.includePaths.description),
  excludePaths: z.array(z.string()).optional().describe(SETTINGS.excludePaths.description),
};

async function status({ runs }: Session, project: string, seconds: number): Promise<Answer> {
  const run = await runs.follow(project, seconds);
  if (run && 'progress' in run) return { data: { project, ended: false, ...run.progress } };
  const crawl = run?.result ?? (await withProject(project, (db) => listCrawls(db)[0]));
  if (!crawl) throw new SiteloupeError('input', `${project} has no crawl yet.`);
  return { data: { project, ended: endingOf(crawl) !== 'under-way', ...crawl } };
}

export const CRAWL_TOOLS = [
  tool({
    name: 'start_crawl',
    description:
      'Crawls and audits a site, in a new project or with the settings of the site’s own. If it has not ended, follow it with crawl_status.',
    effect: 'requests',
    input: {
      project: projectArgument,
      url: z
        .url({ protocol: /^https?$/ })
        .optional()
        .describe('Default: the project’s site, again.'),
      ...choices,
      waitSeconds,
    },
    async run({ project, url, waitSeconds, ...changes }, session) {
      const { folders, runs, system } = session;
      const named = url && `${safeFileName(new URL(url).host)}${PROJECT_EXTENSION}`;
      const file = folders.project(project, named);
      const asked = { url, changes: parseOverrides(changes), access: () => storedAccess(system, file) };
      runs.start(file, await unattendedCrawl(file, asked, folders.inside));
      return status(session, file, waitSeconds);
    },
  }),
  tool({
    name: 'crawl_status',
    description: 'Follows a crawl or a verification: its progress, or how it ended.',
    effect: 'reads',
    input: { project: projectArgument, waitSeconds },
    run: ({ project, waitSeconds }, session) =>
      status(session, session.folders.project(project), waitSeconds),
  }),
  tool({
    name: 'stop_crawl',
    description: 'Stops a crawl that this server started. What it has found is kept.',
    effect: 'writes',
    input: { project: projectArgument, waitSeconds },
    run({ project, waitSeconds }, session) {
      const file = session.folders.project(project);
      session.runs.stop(file);
      return status(session, file, waitSeconds);
    },
  }),
  tool({
    name: 'verify',
    description:
      'Fetches only what had findings, as a new crawl, and counts what is now fixed. compare then lists it. If it has not ended, follow it with crawl_status.',
    effect: 'requests',
    input: { ...crawlArguments, ...verifyChoice.shape, waitSeconds },
    async run({ project, crawl, waitSeconds, ...choice }, session) {
      const { folders, runs, system } = session;
      const file = folders.project(project);
      await withProject(file, (db) => requireAllowed(db, folders.inside));
      runs.start(file, {
        type: 'verify',
        crawlId: crawl,
        overrides: await storedAccess(system, file),
        ...choice,
      });
      return status(session, file, waitSeconds);
    },
  }),
];
