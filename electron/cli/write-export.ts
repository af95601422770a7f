import { RULE_SERVERS } from '../../shared/api/plan.ts';
import type { Extraction } from '../../shared/config/extraction.ts';
import { flagOf } from '../../shared/config.ts';
import { codeOf, SiteloupeError } from '../../shared/errors.ts';
import type { View } from '../../shared/table.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../shared/table.ts';
import { plural } from '../../shared/words.ts';
import type { Destination } from '../engine/project/exports.ts';
import { addExtractions } from '../engine/project/extraction.ts';
import { crawlSummary } from '../engine/project/inspect.ts';
import { type Db, selectCrawl, withProject } from '../engine/project/open.ts';
import { exportReport, findReport, listReports } from '../engine/project/reports.ts';
import { requireSegment } from '../engine/project/segments.ts';
import { FILE_EXPORTS, type FileExport, type FileFlags } from './file-exports.ts';
import { interruptible } from './interrupt.ts';
import { explainOutputError, note } from './terminal.ts';

export interface ExportFlags extends FileFlags {
  extractions?: Extraction[];
  out: string;
  format?: string;
  crawl?: number;
  columns?: string;
  segment?: string;
  separator?: keyof typeof SEPARATORS;
  includeHtml?: boolean;
  /** Narrows and orders a table's rows. */
  view?: Omit<View, 'report' | 'segment'>;
}

const SEPARATORS = { ',': ',', ';': ';', tab: '\t' } as const;

/** These exports come from the redirect plan's own check, which the gaps of the site's crawl do not weaken. */
const OF_PLAN = ['redirect-plan', 'redirect-map', ...RULE_SERVERS.map((server) => `${server}-rules`)];

function tableFormat({ format, out }: ExportFlags): ExportFormat | undefined {
  if (format === undefined) return out === '-' ? 'csv' : undefined;
  const known = EXPORT_FORMATS.find((candidate) => candidate === format);
  if (known) return known;
  throw new SiteloupeError('input', `--format must be one of ${EXPORT_FORMATS.join(', ')}, not "${format}".`);
}

function fileExportFor({ report, out }: ExportFlags): FileExport | undefined {
  return FILE_EXPORTS.find(({ name, aliases, implied }) =>
    report === undefined ? implied?.test(out) : name === report || aliases?.includes(report),
  );
}

/** The name of what is asked for, once its flags are known to apply to it. */
function checkedName(flags: ExportFlags): string {
  const whole = fileExportFor(flags);
  const report = whole?.name ?? flags.report;
  const names = [...listReports(), ...FILE_EXPORTS].map(({ name }) => name);
  if (report === undefined || !names.includes(report)) {
    const problem =
      report === undefined ? 'Say what to export with --report' : `There is no report called "${report}"`;
    throw new SiteloupeError('input', `${problem}; the reports are ${names.join(', ')}.`);
  }
  if (whole && (flags.columns ?? flags.separator ?? flags.includeHtml) !== undefined) {
    throw new SiteloupeError(
      'input',
      `${report} is no table, so --columns, --separator and --include-html do not apply.`,
    );
  }
  if (flags.segment !== undefined && !(whole ?? findReport(report)).hasSegments)
    throw new SiteloupeError('input', `${report} describes the whole site, so --segment does not apply.`);
  if (!whole && flags.format === undefined && /\.(html?|pdf)$/i.test(flags.out)) {
    throw new SiteloupeError(
      'input',
      `${report} is a table, written as ${EXPORT_FORMATS.join(', ')}. For the client’s report in HTML or PDF, leave out --report.`,
    );
  }
  for (const other of FILE_EXPORTS) {
    const stray = other !== whole && other.flags?.find((key) => flags[key] !== undefined);
    if (stray)
      throw new SiteloupeError('input', `--${flagOf(stray)} applies to ${other.name}, not to ${report}.`);
  }
  return report;
}

/** Writes the export, and returns words for what was written. */
async function write(db: Db, request: Destination, report: string, flags: ExportFlags): Promise<string> {
  const { columns, separator, includeHtml, extractions } = flags;
  if (extractions?.length) addExtractions(db, request.crawlId, extractions, request.job);
  requireSegment(db, request.crawlId, request.segment);
  const whole = fileExportFor(flags);
  if (whole)
    return whole.write(db, request, flags).then((words) => (typeof words === 'string' ? words : report));

  const { rows } = await exportReport(db, {
    ...request,
    view: { ...flags.view, report, segment: flags.segment },
    format: tableFormat(flags),
    columns: columns?.split(',').map((key) => key.trim()),
    separator: separator && SEPARATORS[separator],
    includeHtml,
  });
  return `${plural(rows, 'row')} of ${report}`;
}

/**
 * Writes what the flags ask for. Answers a sentence on what was written, and one for each gap in the crawl.
 * `stoppable` is around the writing alone, since an analysis before it would not hear the signal.
 */
export async function exportFrom(
  project: string,
  flags: ExportFlags,
  stoppable: (work: (signal: AbortSignal) => Promise<string>) => Promise<string>,
): Promise<string[]> {
  const report = checkedName(flags);
  return withProject(project, async (db) => {
    const crawlId = selectCrawl(db, flags.crawl);
    const out = flags.out === '-' ? process.stdout : flags.out;
    const written = await stoppable((signal) => {
      const job = { progress: () => signal.throwIfAborted() };
      return write(db, { crawlId, out, format: flags.format, job, segment: flags.segment }, report, flags);
    }).catch((error: unknown) => {
      throw codeOf(error) === 'ENOSPC' ? explainOutputError(error) : error;
    });
    const gaps = OF_PLAN.includes(report) ? [] : crawlSummary(db, crawlId).coverage;
    return [
      ...(flags.out === '-' ? [] : [`Wrote ${written} to ${flags.out}.`]),
      ...gaps.map((sentence) => `Not covered: ${sentence}`),
    ];
  });
}

export async function writeExport(project: string, flags: ExportFlags): Promise<void> {
  note(...(await exportFrom(project, flags, interruptible)));
}
