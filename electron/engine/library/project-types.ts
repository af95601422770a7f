import type { Table } from 'apache-arrow';
import type { AuditSummary } from '../../../shared/api/audit.ts';
import type { ReportFormat } from '../../../shared/api/deliverables.ts';
import type { GoogleOrder, GoogleResult, ServiceSettings } from '../../../shared/api/google.ts';
import type { LinkProposals } from '../../../shared/api/graph.ts';
import type { CompareOptions, Comparison, Verification, VerifyChoice } from '../../../shared/api/history.ts';
import type { LogImport } from '../../../shared/api/logs.ts';
import type { Measured, MeasureOptions } from '../../../shared/api/measure.ts';
import type { RuleServer, RuleSource } from '../../../shared/api/plan.ts';
import type { MapOptions, RedirectChoice, RedirectMap } from '../../../shared/api/redirect-map.ts';
import type { PageSearchResult } from '../../../shared/api/search.ts';
import type {
  ImportChoices,
  TrafficCounts,
  TrafficImport,
  TrafficLayout,
} from '../../../shared/api/traffic.ts';
import type { Severity } from '../../../shared/audit/check-ids.ts';
import type { Composition, CompositionInput } from '../../../shared/composition.ts';
import type { ConfigInput } from '../../../shared/config.ts';
import type { CrawlInfo, CrawlSummary } from '../../../shared/crawl.ts';
import type { FixWork } from '../../../shared/fix-work.ts';
import type { MarkChoice, MarkSubject } from '../../../shared/marks.ts';
import type { Rendering } from '../../../shared/rendered.ts';
import type { PageRole, RoleSubject, SiteRoles, UrlRole } from '../../../shared/roles.ts';
import type { DataItem } from '../../../shared/structured-data.ts';
import type { ColumnInfo, ExportFormat, Row, View } from '../../../shared/table.ts';
import type { Hooks } from '../project/crawl/types.ts';
import type { RequestOptions } from './options.ts';

export interface OfCrawl {
  /** The number of the crawl, by default the latest. */
  crawl?: number;
}

export interface OfSegment extends OfCrawl {
  /** Only this segment of the site. The `segments` report lists them. */
  segment?: string;
}

export interface ReportQuery extends Omit<View, 'report'>, OfCrawl {
  /** The keys of the columns to read, in the order wanted. */
  columns?: string[];
  /** Adds `html` to the `documents` report. */
  includeHtml?: boolean;
}

export interface Reports {
  reports(): { name: string; label: string; rowIs: string }[];
  columns(report: string, options?: OfCrawl): ColumnInfo[];
  count(report: string, query?: ReportQuery): number;
  /** Reads the rows in constant memory. Finish or leave the loop before closing the project. */
  rows(report: string, query?: ReportQuery): Generator<Row>;
  /** Reads the whole report into memory, for dataframes. */
  table(report: string, query?: ReportQuery): Promise<Table>;
  /** The format follows the path's extension unless it is given. */
  export(
    report: string,
    path: string,
    options?: ReportQuery & { format?: ExportFormat; separator?: ',' | ';' | '\t' },
  ): Promise<{ rows: number; format: ExportFormat }>;
}

export interface Deliverables {
  /** Writes HTML, PDF or DOCX, by the path's extension. `logo` is the path of an image, and `against` the crawl to compare with. */
  clientReport(
    path: string,
    options?: OfSegment & {
      against?: number;
      agency?: string;
      logo?: string;
      format?: ReportFormat;
      browser?: string;
    },
  ): Promise<{ format: ReportFormat }>;
  /** Writes the XLSX file to send: a summary, the actions, and the URLs of each kind of fix. */
  clientWorkbook(path: string, options?: OfSegment): Promise<{ sheets: number }>;
  /** Writes the fixes as a CSV file for Jira's importer. */
  tickets(path: string, options?: OfSegment): Promise<{ tickets: number }>;
  /** One fix as Markdown. `fix` is that column of the `fixes` report. */
  ticket(fix: string, options?: OfSegment): string;
  setFix(fix: string, work: FixWork, options?: OfCrawl): void;
  /** The auditor's part of the client's report. */
  composition(): Composition;
  /** Replaces the parts of it that are given. */
  compose(changes: CompositionInput, options?: OfCrawl): Composition;
  useTemplate(path: string): Promise<Composition>;
  saveTemplate(path: string): Promise<void>;
  /** Writes one XLSX file with a sheet for each report. It has the notes of marks, so it is not for a client. */
  workbook(path: string, options?: OfSegment): Promise<{ sheets: number }>;
  /** Past 50,000 URLs or 50 MB, `path` is an index of numbered files beside it. A .zip holds them all. */
  sitemap(path: string, options?: OfSegment): Promise<{ urls: number; files: number }>;
  /** Checks below `minSeverity` (default: low) pass. */
  junit(path: string, options?: OfSegment & { minSeverity?: Severity }): Promise<void>;
  /** Writes the pages and links that PageRank is computed on, as JSON or GraphML by the path's extension. */
  graph(path: string, options?: OfSegment): Promise<{ format: 'json' | 'graphml' }>;
  /** Writes the best link of each proposal as an XLSX sheet. */
  saveLinkProposals(path: string, options?: OfCrawl): Promise<void>;
}

type TrafficOptions = OfCrawl & Omit<ImportChoices, 'decimal'> & { decimal?: 'point' | 'comma' };

export interface InBrowser {
  /** Measures the speed and accessibility of a few pages of each template, or of `urls`. */
  measure(options?: OfCrawl & MeasureOptions & RequestOptions): Promise<Measured>;
  /** A rendered page before and after its scripts, or null. */
  rendering(url: string, options?: OfCrawl): Rendering | null;
}

export interface SearchData {
  /** Stores the hits of search and AI crawlers in server logs, plain or gzipped. */
  importLogs(paths: string[], options?: OfCrawl & { verify?: boolean }): Promise<LogImport[]>;
  removeLog(name: string, options?: OfCrawl): void;
  /** `key` is the path of a service account's key. */
  googleProperties(key: string, options?: ServiceSettings): Promise<string[]>;
  fetchGoogle(key: string, options: OfCrawl & GoogleOrder & ServiceSettings): Promise<GoogleResult>;
}

/** These methods add to a project without sending a request. */
export interface Annotations {
  /** Adds columns to `pages` from the stored pages. */
  extract(rules: NonNullable<ConfigInput['extractions']>, options?: OfCrawl): void;
  /** Finds the stored pages that have a text, in any case. The `page-search` report then lists them. */
  search(text: string, options?: OfCrawl & { within?: 'text' | 'source' }): PageSearchResult;
  /** Replaces the project's own segments, and audits the crawl again with them. */
  setSegments(segments: NonNullable<ConfigInput['segments']>, options?: OfCrawl): void;
  /** Joins a CSV or XLSX file by URL. `decimal` is for numbers such as 1.234 that could be read both ways. */
  importTraffic(path: string, options?: TrafficOptions): Promise<TrafficImport>;
  /** Says which column would be joined on, and how each would combine. */
  previewTraffic(path: string, options?: TrafficOptions): Promise<TrafficLayout>;
  /** Removes the numbers that came from the file of this name. */
  removeTraffic(name: string, options?: OfCrawl): void;
  /** Marks a finding, or without `check` the links to `url`, in this crawl and all later ones. */
  mark(subject: MarkSubject, mark: MarkChoice & OfCrawl): void;
  unmark(subject: MarkSubject, options?: OfCrawl): void;
  /** What the site is made of, and the roles that were overruled. */
  roles(options?: OfCrawl): SiteRoles;
  /** The role of a URL or a path, with its reason. Null for one that is external or that the crawl does not know. */
  roleOf(url: string, options?: OfCrawl): UrlRole | null;
  /** Overrules a role in this crawl and all later ones. Null leaves it to the evidence again. */
  setRole(subject: RoleSubject, role: PageRole | null, options?: OfCrawl): void;
}

/** These methods ask the site again, with the crawl's own settings unless the options change them. */
export interface Revisits {
  /** Continues a crawl that was stopped or interrupted: by default the latest such one. */
  resume(options?: OfCrawl & RequestOptions & Hooks): Promise<CrawlSummary>;
  /** Fetches only what had findings, as a new crawl, and says what is now fixed. */
  verify(options?: OfCrawl & VerifyChoice & RequestOptions & Hooks): Promise<Verification>;
  /** Asks again for these URLs. A finished audit stays as it is: the summary is that of the crawl that got the answers. */
  recheck(urls: string[], options?: OfCrawl & RequestOptions & Hooks): Promise<CrawlSummary>;
  /** Requests the imported URLs that the crawl never met, adds them to it, and counts how all imported URLs stand. */
  checkOrphans(options?: OfCrawl & RequestOptions & Hooks): Promise<TrafficCounts>;
}

export interface Migration {
  /** Matches the old site's URLs to the new site's. The `redirect-map` report then lists them. */
  proposeRedirects(options?: MapOptions): RedirectMap;
  /** Stores what becomes of an old URL of the map, or of a dead URL. Null takes the choice back. */
  chooseRedirect(url: string, choice: RedirectChoice | null, options?: OfCrawl): void;
  /** Writes the map's confident and reviewed rows as a CSV file for `checkRedirects`, and answers their number. */
  redirectPlan(path: string): Promise<number>;
  /** Writes rules for the checked plan, or for another `source`. It answers what to know before deploying them. */
  redirectRules(
    path: string,
    options: OfCrawl & { server: RuleServer; source?: RuleSource },
  ): Promise<string[]>;
}

export interface Project
  extends InBrowser,
    SearchData,
    Migration,
    Reports,
    Deliverables,
    Annotations,
    Revisits {
  readonly path: string;
  /** Lists the crawls, newest first. */
  crawls(): CrawlInfo[];
  summary(options?: OfCrawl): CrawlSummary;
  /** The health score and the result of every check. */
  audit(options?: OfCrawl): AuditSummary;
  /** Counts the differences from an earlier crawl. The `changes` report lists them. */
  compare(options?: OfCrawl & CompareOptions): Comparison;
  /** Proposes a link for each orphan and buried page, with the pages that could hold it, the best first. */
  linkProposals(options?: OfSegment): LinkProposals;
  /** Each item of one page's structured data, as a tree with its faults. The `structured-data` report lists them all. */
  structuredData(url: string, options?: OfCrawl): DataItem[];
  deleteCrawl(crawl: number): { freedBytes: number };
  /** Allows a project from elsewhere the environment variables, files and servers that it names, and lists them. */
  trust(): string[];
  close(): void;
}
