import { z } from 'zod';
import { messageOf, SiteloupeError } from '../../../shared/errors.ts';
import { utcMinute } from '../../../shared/words.ts';
import { requireAudit, shortFixList, urlAudit } from '../../engine/project/audit.ts';
import { readDigest } from '../../engine/project/digest.ts';
import { crawlSummary, listCrawls, urlDetails } from '../../engine/project/inspect.ts';
import { withProject } from '../../engine/project/open.ts';
import { countRows } from '../../engine/project/reports.ts';
import { requireSegment } from '../../engine/project/segments.ts';
import { rowsThatFit } from './answers.ts';
import { crawlArguments, tool, withCrawl } from './tool.ts';

const SUMMARY_LIMITS = { targets: 5, sources: 2 };

export const READING_TOOLS = [
  tool({
    name: 'list_projects',
    description: 'The folders that this server may use, and the projects in them with their crawls.',
    effect: 'reads',
    input: {},
    async run(_, { folders }) {
      const projects = folders.projects().map((project) =>
        withProject(project, listCrawls).then(
          (crawls) => ({
            project,
            crawls: crawls.map(({ id, kind, state, starts, startedAt }) => ({
              id,
              kind,
              state,
              start: starts[0],
              startedAt: utcMinute(startedAt),
            })),
          }),
          (error) => ({ project, error: messageOf(error) }),
        ),
      );
      return { data: { folders: folders.roots, projects: await Promise.all(projects) } };
    },
  }),
  tool({
    name: 'summary',
    description:
      'A crawl’s score, findings by severity, first fixes and broken links, and what it did not cover.',
    effect: 'reads',
    input: crawlArguments,
    run: (args, session) =>
      withCrawl(session, args, (db, crawlId) => {
        const data = readDigest(db, crawlSummary(db, crawlId), db.name, SUMMARY_LIMITS);
        return {
          data,
          cut: 'The lists of fixes, links and their pages hold only the first few; read_report has them all.',
        };
      }),
  }),
  tool({
    name: 'fixes',
    description:
      'The short list of edits to make, the most important first, each with why it matters and how to make it.',
    effect: 'reads',
    input: { ...crawlArguments, segment: z.string().optional(), limit: z.int().min(1).max(30).default(10) },
    run: ({ segment, limit, ...args }, session) =>
      withCrawl(session, args, (db, crawlId) => {
        requireSegment(db, crawlId, segment);
        const { checks } = requireAudit(db, crawlId);
        const listed = shortFixList(db, crawlId, 'priority', segment).map(({ row }) => {
          const { why, howToFix } = checks.find(({ id }) => id === row.check) ?? {};
          return {
            ...Object.fromEntries(Object.entries(row).filter(([, cell]) => cell !== null)),
            why,
            howToFix,
          };
        });
        const fixes = rowsThatFit(listed.slice(0, limit));
        const total = countRows(db, crawlId, { report: 'fixes', segment });
        const cut = `These are ${fixes.length} of ${total} fixes; read_report pages through the report "fixes".`;
        return { data: { total, fixes }, cut: fixes.length < total ? cut : undefined };
      }),
  }),
  tool({
    name: 'url_details',
    description:
      'All that a crawl knows of one URL: its verdict, redirects, headers, facts, findings and counts of links.',
    effect: 'reads',
    input: { ...crawlArguments, url: z.string().describe('An absolute URL.') },
    run: ({ url, ...args }, session) =>
      withCrawl(session, args, (db, crawlId) => {
        const details = urlDetails({ db, crawlId }, url);
        if (!details) throw new SiteloupeError('input', `Crawl ${crawlId} does not know ${url}.`);
        const { history, observation, hasSource, ...shown } = details;
        return { data: { ...urlAudit(db, crawlId, url), ...shown } };
      }),
  }),
];
