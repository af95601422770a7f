import type { AuditSummary } from '../../../shared/api/audit.ts';
import type { ReportFormat } from '../../../shared/api/deliverables.ts';
import type { Severity } from '../../../shared/audit/check-ids.ts';
import type { ConfigInput } from '../../../shared/config.ts';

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
