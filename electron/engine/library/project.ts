import type { Table } from 'apache-arrow';
import { z } from 'zod';
import type { Comparison } from '../../../shared/api/history.ts';
import type { CrawlInfo, CrawlSummary } from '../../../shared/crawl.ts';
import { SiteloupeError } from '../../../shared/errors.ts';
import { type MarkChoice, type MarkSubject, markSchema, markSubject } from '../../../shared/marks.ts';
import {
  type ColumnInfo,
  type ExportFormat,
  type Row,
  type View,
  viewSchema,
} from '../../../shared/table.ts';
import { ensureAnalysed } from '../analysis/analyse.ts';
import { compareCrawls, requirePairing } from '../history/compare.ts';
import type { CompareOptions } from '../history/compare-options.ts';
import { deleteCrawl } from '../history/delete-crawl.ts';
import { setMarks } from '../history/marks.ts';
import { arrowTable, exportReport } from '../report/export.ts';
import { countRows, iterateRows, listReports, reportColumns } from '../report/read.ts';
import { listCrawls, resolveCrawlId } from '../store/crawls.ts';
import { openDatabase } from '../store/database.ts';
import { crawlSummary } from '../store/summary.ts';
import { trustProject } from '../trust/project-trust.ts';
import type { Deliverables } from './deliverable-types.ts';
import { deliverables } from './deliverables.ts';

export interface ReportQuery extends Omit<View, 'report'> {
  /** The latest by default. */
  crawl?: number;
  /** These columns, in this order. */
  columns?: string[];
  /** Adds `html` to the `documents` report. */
  includeHtml?: boolean;
}

export interface Project extends Deliverables {
  readonly path: string;
  /** Newest first. */
  crawls(): CrawlInfo[];
  summary(crawl?: number): CrawlSummary;
  reports(): { name: string; label: string; rowIs: string }[];
  columns(report: string, query?: Pick<ReportQuery, 'crawl'>): ColumnInfo[];
  count(report: string, query?: ReportQuery): number;
  /** In constant memory. Finish or leave the loop before closing the project. */
  rows(report: string, query?: ReportQuery): Generator<Row>;
  /** The whole report in memory, for dataframes. */
  table(report: string, query?: ReportQuery): Promise<Table>;
  /** The format follows the path's extension unless it is given. */
  export(
    report: string,
    path: string,
    options?: ReportQuery & { format?: ExportFormat; separator?: ',' | ';' | '\t' },
  ): Promise<{ rows: number; format: ExportFormat }>;
  /** Counts the differences from an earlier crawl. The `changes` report lists them. */
  compare(options?: CompareOptions & { crawl?: number }): Comparison;
  /** Marks a finding, or without `check` the links to `url`, in this crawl and all later ones. */
  mark(subject: MarkSubject, mark: MarkChoice, crawl?: number): void;
  unmark(subject: MarkSubject, crawl?: number): void;
  deleteCrawl(crawl: number): { freedBytes: number };
  /** Allows a project from elsewhere the environment variables, files and servers that it names, and lists them. */
  trust(): string[];
  close(): void;
}

const querySchema = viewSchema.extend({
  crawl: z.int().optional(),
  columns: z.array(z.string()).optional(),
  includeHtml: z.boolean().optional(),
});

function valid<Value>(what: string, schema: z.ZodType<Value>, given: unknown): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => [...path, message].join(' > '));
  throw new SiteloupeError('input', `The ${what} is not valid (${problems.join('; ')}).`);
}

/** Opens a project file for reading its reports. Throws a `SiteloupeError` for a file that is no project. */
export function openProject(path: string): Project {
  const db = openDatabase(path);

  function analysed(crawl?: number): number {
    const id = resolveCrawlId(db, crawl);
    ensureAnalysed(db, id);
    return id;
  }

  function select(report: string, query: ReportQuery = {}) {
    const { crawl, columns, includeHtml, ...view } = valid(`query of ${report}`, querySchema, {
      ...query,
      report,
    });
    return { crawlId: analysed(crawl), view, columns, includeHtml };
  }

  function setMark(subject: MarkSubject, mark: MarkChoice | null, crawl?: number): void {
    setMarks(db, analysed(resolveCrawlId(db, crawl)), [valid('subject', markSubject, subject)], mark);
  }

  return {
    path,
    crawls: () => listCrawls(db),
    summary: (crawl) => crawlSummary(db, analysed(crawl)),
    reports: listReports,
    columns: (report, query) => reportColumns(db, select(report, query).crawlId, report),
    count(report, query) {
      const { crawlId, view } = select(report, query);
      return countRows(db, crawlId, view);
    },
    rows(report, query) {
      const { crawlId, view, ...choice } = select(report, query);
      return iterateRows(db, crawlId, view, choice);
    },
    async table(report, query) {
      const { crawlId, view, ...choice } = select(report, query);
      return arrowTable(db, crawlId, view, choice);
    },
    export: async (report, out, { format, separator, ...query } = {}) =>
      exportReport(db, { ...select(report, query), out, format, separator }),
    ...deliverables(db, analysed),
    compare({ crawl, ...options } = {}) {
      const crawlId = analysed(resolveCrawlId(db, crawl));
      analysed(requirePairing(db, crawlId, options).before);
      return compareCrawls(db, crawlId, options);
    },
    mark: (subject, mark, crawl) => setMark(subject, valid('mark', markSchema, mark), crawl),
    unmark: (subject, crawl) => setMark(subject, null, crawl),
    deleteCrawl: (crawl) => deleteCrawl(db, crawl),
    trust: () => trustProject(db),
    close: () => void db.close(),
  };
}
