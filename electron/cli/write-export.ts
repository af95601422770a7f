import { codeOf, SiteloupeError } from '../../shared/errors.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../shared/table.ts';
import { ensureAnalysed } from '../engine/analysis/analyse.ts';
import { exportReport } from '../engine/report/export.ts';
import { listReports } from '../engine/report/read.ts';
import { resolveCrawlId } from '../engine/store/crawls.ts';
import type { Db } from '../engine/store/sqlite.ts';
import { crawlSummary } from '../engine/store/summary.ts';
import type { ExportRequest, FileExport } from './file-export.ts';
import { interruptible } from './interrupt.ts';
import { withProject } from './project-file.ts';
import { explainOutputError, note, plural } from './terminal.ts';

export interface ExportFlags {
  report: string;
  out: string;
  format?: string;
  crawl?: number;
  columns?: string;
  separator?: keyof typeof SEPARATORS;
  includeHtml?: boolean;
}

const SEPARATORS = { ',': ',', ';': ';', tab: '\t' } as const;

const FILE_EXPORTS = Object.values(
  import.meta.glob<{ fileExport: FileExport }>('./exports/*.ts', { eager: true }),
).map(({ fileExport }) => fileExport);

function tableFormat({ format, out }: ExportFlags): ExportFormat | undefined {
  if (format === undefined) return out === '-' ? 'csv' : undefined;
  const known = EXPORT_FORMATS.find((candidate) => candidate === format);
  if (known) return known;
  throw new SiteloupeError('input', `--format must be one of ${EXPORT_FORMATS.join(', ')}, not "${format}".`);
}

/** Answers what was written, in words. */
async function write(db: Db, request: ExportRequest, flags: ExportFlags): Promise<string> {
  const { report, columns, separator, includeHtml } = flags;
  const whole = FILE_EXPORTS.find(({ name }) => name === report);
  if (whole && (columns ?? separator ?? includeHtml) !== undefined) {
    throw new SiteloupeError(
      'input',
      `${report} is no table, so --columns, --separator and --include-html do not apply.`,
    );
  }
  if (whole) return whole.write(db, request).then(() => report);
  const { rows } = await exportReport(db, {
    ...request,
    view: { report },
    format: tableFormat(flags),
    columns: columns?.split(',').map((key) => key.trim()),
    separator: separator && SEPARATORS[separator],
    includeHtml,
  });
  return `${plural(rows, 'row')} of ${report}`;
}

export async function writeExport(project: string, flags: ExportFlags): Promise<void> {
  const names = [...listReports(), ...FILE_EXPORTS].map(({ name }) => name);
  if (!names.includes(flags.report)) {
    throw new SiteloupeError(
      'input',
      `There is no report called "${flags.report}"; the reports are ${names.join(', ')}.`,
    );
  }
  await withProject(project, async (db) => {
    const crawlId = resolveCrawlId(db, flags.crawl);
    ensureAnalysed(db, crawlId);
    const out = flags.out === '-' ? process.stdout : flags.out;
    const written = await interruptible((signal) => {
      const job = { progress: () => signal.throwIfAborted() };
      return write(db, { crawlId, out, format: flags.format, job }, flags);
    }).catch((error: unknown) => {
      throw codeOf(error) === 'ENOSPC' ? explainOutputError(error) : error;
    });
    if (flags.out !== '-') note(`Wrote ${written} to ${flags.out}.`);
    note(...crawlSummary(db, crawlId).coverage.map((sentence) => `Not covered: ${sentence}`));
  });
}
