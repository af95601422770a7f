import { readFile } from 'node:fs/promises';
import type { AuditSummary } from '../../../shared/api/audit.ts';
import type { ReportFormat } from '../../../shared/api/deliverables.ts';
import { SEVERITIES, type Severity } from '../../../shared/audit/check-ids.ts';
import { type ConfigInput, parseConfig } from '../../../shared/config.ts';
import { messageOf, SiteloupeError } from '../../../shared/errors.ts';
import { addExtractions } from '../custom/apply.ts';
import { requireAudit } from '../deliverables/audited.ts';
import { writeClientReport } from '../deliverables/client-report/write.ts';
import { writeJunit } from '../deliverables/junit.ts';
import { writeSitemap } from '../deliverables/sitemap.ts';
import { writeWorkbook } from '../deliverables/workbook.ts';
import type { Db } from '../store/sqlite.ts';

interface OfCrawl {
  /** The latest by default. */
  crawl?: number;
}

export interface Deliverables {
  /** The health score and the result of every check. */
  audit(options?: OfCrawl): AuditSummary;
  /** HTML or PDF, by the path's extension. `logo` is the path of an image. */
  clientReport(
    path: string,
    options?: OfCrawl & { agency?: string; logo?: string; format?: ReportFormat; browser?: string },
  ): Promise<{ format: ReportFormat }>;
  /** One XLSX file with a sheet for each report. */
  workbook(path: string, options?: OfCrawl): Promise<{ sheets: number }>;
  /** Past 50,000 URLs or 50 MB, `path` is an index of numbered files beside it. A .zip holds them all. */
  sitemap(path: string, options?: OfCrawl): Promise<{ urls: number; files: number }>;
  /** Checks below `minSeverity` (default: low) pass. */
  junit(path: string, options?: OfCrawl & { minSeverity?: Severity }): Promise<void>;
  /** Adds columns to `pages` from the stored pages, with no request. */
  extract(rules: NonNullable<ConfigInput['extractions']>, options?: OfCrawl): void;
}

async function readLogo(name: string) {
  const bytes = await readFile(name).catch((cause: unknown) => {
    throw new SiteloupeError('input', `Cannot read the logo ${name} (${messageOf(cause)}).`, { cause });
  });
  return { name, bytes };
}

export function deliverables(db: Db, analysed: (crawl?: number) => number): Deliverables {
  return {
    audit: (options) => requireAudit(db, analysed(options?.crawl)),
    clientReport: async (out, { crawl, logo, ...options } = {}) =>
      writeClientReport(db, {
        ...options,
        crawlId: analysed(crawl),
        out,
        logo: logo === undefined ? undefined : await readLogo(logo),
      }),
    workbook: async (out, options) => writeWorkbook(db, { crawlId: analysed(options?.crawl), out }),
    sitemap: async (out, options) => writeSitemap(db, { crawlId: analysed(options?.crawl), out }),
    async junit(out, { crawl, minSeverity } = {}) {
      if (minSeverity !== undefined && !SEVERITIES.includes(minSeverity)) {
        throw new SiteloupeError(
          'input',
          `minSeverity must be one of ${SEVERITIES.join(', ')}, not "${minSeverity}".`,
        );
      }
      await writeJunit(db, { crawlId: analysed(crawl), out, minSeverity });
    },
    extract: (extractions, options) =>
      addExtractions(db, analysed(options?.crawl), parseConfig({ extractions }).extractions),
  };
}
