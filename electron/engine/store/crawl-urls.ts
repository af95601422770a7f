import type { FailureOutcome, Outcome, SkippedOutcome } from '../../../shared/outcome.ts';
import type { StoredDocument } from './observations.ts';
import { type Db, sql } from './sqlite.ts';

/** Why a crawl wants a URL, weakest first. */
export const ROLES = ['listed', 'resource', 'link', 'page', 'start'] as const;
export type Role = (typeof ROLES)[number];

export interface Standing {
  id: number;
  url: string;
  internal: boolean;
  role: Role;
  depth: number;
}

export interface Indexability {
  /** Null when the page is indexable. */
  reason: string | null;
  canonical: string | null;
  robots: string | null;
}

export interface Answer {
  outcome: Outcome;
  observationId: number | null;
  document: StoredDocument | null;
  crawled: boolean;
  redirectUrlId: number | null;
  indexability: Indexability;
}

export interface FrontierRow extends Omit<Standing, 'internal'> {
  internal: number;
  outcome: Outcome['type'];
  reason: string | null;
  status: number | null;
  crawled: number;
  html: number;
  redirectUrlId: number | null;
}

const reasonOf = (outcome: Outcome) =>
  outcome.type === 'response' ? null : outcome.type === 'failure' ? outcome.kind : outcome.reason;

/** One crawl's rows of `crawl_urls`, as the crawl writes them. */
export class CrawlUrls {
  readonly db: Db;
  readonly crawlId: number;

  constructor(db: Db, crawlId: number) {
    this.db = db;
    this.crawlId = crawlId;
  }

  /** A row that another process has added meanwhile stays as it is. */
  add({ id, url, internal, role, depth }: Standing, outcome: SkippedOutcome | FailureOutcome): void {
    sql(
      this.db,
      `INSERT OR IGNORE INTO crawl_urls (crawl_id, url_id, url, internal, role, found_depth, outcome, outcome_reason,
         outcome_detail, indexability_reason) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ).run(
      this.crawlId,
      id,
      url,
      Number(internal),
      role,
      depth,
      outcome.type,
      reasonOf(outcome),
      outcome.detail || null,
      'not-fetched',
    );
  }

  setStanding({ id, internal, role, depth }: Standing): void {
    sql(
      this.db,
      'UPDATE crawl_urls SET internal = ?, role = ?, found_depth = ? WHERE crawl_id = ? AND url_id = ?',
    ).run(Number(internal), role, depth, this.crawlId, id);
  }

  setAnswer(
    urlId: number,
    { outcome, observationId, document, crawled, redirectUrlId, indexability }: Answer,
  ): void {
    const response = outcome.type === 'response' ? outcome : null;
    const facts = document?.facts;
    sql(
      this.db,
      `UPDATE crawl_urls SET outcome = ?, outcome_reason = ?, outcome_detail = ?, observation_id = ?, inherited = 0,
         document_id = ?, crawled = ?, link_count = ?, redirect_url_id = ?, status_code = ?, content_type = ?,
         response_ms = ?, size_bytes = ?, word_count = ?, indexable = ?, indexability_reason = ?, robots = ?,
         canonical = ?, title = ?, h1 = ?, description = ? WHERE crawl_id = ? AND url_id = ?`,
    ).run(
      outcome.type,
      reasonOf(outcome),
      outcome.type === 'response' ? null : outcome.detail || null,
      observationId,
      document?.id ?? null,
      Number(crawled),
      crawled ? (document?.linkCount ?? 0) : 0,
      redirectUrlId,
      response?.status ?? null,
      response?.contentType ?? null,
      response && Math.round(response.responseMs),
      document?.bytes ?? response?.transferBytes ?? null,
      facts?.wordCount ?? null,
      Number(indexability.reason === null),
      indexability.reason,
      indexability.robots,
      indexability.canonical,
      facts?.titles[0] ?? null,
      facts?.h1s[0] ?? null,
      facts?.descriptions[0] ?? null,
      this.crawlId,
      urlId,
    );
  }

  setUnanswered(urlId: number, outcome: SkippedOutcome | FailureOutcome): void {
    const reason =
      outcome.type === 'skipped' && outcome.reason === 'robots' ? 'blocked-by-robots' : 'not-fetched';
    const indexability = { reason, canonical: null, robots: null };
    this.setAnswer(urlId, {
      outcome,
      observationId: null,
      document: null,
      crawled: false,
      redirectUrlId: null,
      indexability,
    });
  }

  setInSitemap(urlId: number): void {
    sql(this.db, 'UPDATE crawl_urls SET in_sitemap = 1 WHERE crawl_id = ? AND url_id = ?').run(
      this.crawlId,
      urlId,
    );
  }

  /** What is still pending when nothing more can start was left out by the page limit. */
  capPending(detail: string): void {
    sql(
      this.db,
      `UPDATE crawl_urls SET outcome_reason = 'page-cap', outcome_detail = ? WHERE crawl_id = ? AND outcome_reason = 'pending'`,
    ).run(detail, this.crawlId);
  }

  observationId(urlId: number): number | null {
    const query = 'SELECT observation_id FROM crawl_urls WHERE crawl_id = ? AND url_id = ?';
    return sql<number | null>(this.db, query).pluck().get(this.crawlId, urlId) ?? null;
  }

  /** In the order of discovery. */
  all(): IterableIterator<FrontierRow> {
    return sql<FrontierRow>(
      this.db,
      `SELECT url_id AS id, url, internal, role, found_depth AS depth, outcome, outcome_reason AS reason,
         status_code AS status, crawled, word_count IS NOT NULL AS html, redirect_url_id AS redirectUrlId
       FROM crawl_urls WHERE +crawl_id = ? ORDER BY rowid`,
    ).iterate(this.crawlId);
  }
}
