import { extname } from 'node:path';
import { z } from 'zod';
import { CHANGE_KINDS } from '../../../shared/api/history.ts';
import { changesView } from '../../../shared/changes-view.ts';
import { SiteloupeError } from '../../../shared/errors.ts';
import { EXPORT_FORMATS, type View, viewSchema } from '../../../shared/table.ts';
import { compareCrawls } from '../../engine/project/compare.ts';
import type { Db } from '../../engine/project/open.ts';
import { countRows, findReport, listReports, readRows, reportColumns } from '../../engine/project/reports.ts';
import { requireSegment } from '../../engine/project/segments.ts';
import { exportFrom } from '../write-export.ts';
import { type Answer, MOST_ROWS, rowsThatFit } from './answers.ts';
import { crawlArguments, tool, withCrawl } from './tool.ts';

const paging = { offset: z.int().min(0).default(0), limit: z.int().min(1).max(MOST_ROWS).default(25) };
const columns = z
  .array(z.string())
  .min(1)
  .optional()
  .describe('The keys of columns, as list_reports gives them.');

/** These are one file each, where a sitemap may be many. */
const FILES = ['client-report', 'client-workbook', 'tickets', 'workbook'];
const EXTENSIONS = [...EXPORT_FORMATS, 'html', 'pdf', 'docx'];

interface Page {
  offset: number;
  limit: number;
  columns?: string[];
}

/** By default the rows have the columns that the window shows. */
function pageOf(db: Db, crawlId: number, view: View, { offset, limit, columns }: Page, more = {}): Answer {
  requireSegment(db, crawlId, view.segment);
  if (view.segment !== undefined && !findReport(view.report).hasSegments)
    throw new SiteloupeError('input', `${view.report} describes the whole site, so it takes no segment.`);
  const keys =
    columns ?? reportColumns(db, crawlId, view.report).flatMap(({ key, hidden }) => (hidden ? [] : key));
  const rows = rowsThatFit(readRows(db, crawlId, view, offset, limit, { columns: keys }).rows);
  const [total, end] = [countRows(db, crawlId, view), offset + rows.length];
  if (end >= total) return { data: { ...more, total, rows, nextOffset: null } };
  return {
    data: { ...more, total, rows, nextOffset: end },
    cut: `These are rows ${offset + 1} to ${end} of ${total}; the next start at offset ${end}.`,
  };
}

export const REPORT_TOOLS = [
  tool({
    name: 'list_reports',
    description: 'The reports that read_report and export take. With a report’s name, its columns.',
    effect: 'reads',
    input: { ...crawlArguments, report: z.string().optional() },
    async run({ report, ...args }, session) {
      if (report === undefined) return { data: listReports() };
      const known = await withCrawl(session, args, (db, crawlId) => reportColumns(db, crawlId, report));
      return {
        data: known.map(({ key, type, description, choices }) => ({ key, type, description, choices })),
      };
    },
  }),
  tool({
    name: 'read_report',
    description:
      'A page of any report, such as pages, findings, fixes, broken-targets or links. Every filter must hold. With limit 1, total counts the rows.',
    effect: 'reads',
    input: { ...crawlArguments, ...viewSchema.shape, columns, ...paging },
    run: ({ project, crawl, columns, offset, limit, ...view }, session) =>
      withCrawl(session, { project, crawl }, (db, crawlId) =>
        pageOf(db, crawlId, view, { offset, limit, columns }),
      ),
  }),
  tool({
    name: 'compare',
    description:
      'What is new, fixed or changed since an earlier crawl: the counts, and a page of the changes.',
    effect: 'reads',
    input: {
      ...crawlArguments,
      against: z.int().optional().describe('The earlier crawl. Default: the last of the same site.'),
      change: z.enum(CHANGE_KINDS).optional().describe('Lists only the changes of this kind.'),
      ...paging,
    },
    run: ({ against, change, offset, limit, ...args }, session) =>
      withCrawl(session, args, (db, crawlId) => {
        const comparison = compareCrawls(db, crawlId, { against });
        return pageOf(db, crawlId, changesView(comparison, change), { offset, limit }, comparison);
      }),
  }),
  tool({
    name: 'export',
    description: `Writes a new file: a whole report, or one of ${FILES.join(', ')}. The workbook and the reports may hold the auditor’s notes; the other files do not.`,
    effect: 'writes',
    input: {
      ...crawlArguments,
      ...viewSchema.shape,
      columns,
      out: z
        .string()
        .describe(`A path in one of the server’s folders. It ends in the format: ${EXTENSIONS.join(', ')}.`),
    },
    async run({ project, crawl, report, segment, columns, out, ...view }, { folders }, signal) {
      const isTable = listReports().some(({ name }) => name === report);
      if (!isTable && !FILES.includes(report))
        throw new SiteloupeError(
          'input',
          `There is no export called "${report}"; give a report or ${FILES.join(', ')}.`,
        );
      if (!isTable && Object.keys(view).length > 0)
        throw new SiteloupeError('input', `${report} is no table, so it takes no filters, search or sort.`);
      if (!EXTENSIONS.includes(extname(out).slice(1).toLowerCase()))
        throw new SiteloupeError('input', `The file’s name must end in one of ${EXTENSIONS.join(', ')}.`);
      const flags = { report, crawl, segment, view, columns: columns?.join(), out: folders.newFile(out) };
      const notes = await exportFrom(folders.project(project), flags, (work) => work(signal));
      return { data: { path: flags.out, notes } };
    },
  }),
];
