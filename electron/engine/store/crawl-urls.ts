import { EXTRACTOR_VERSION } from '../../../shared/facts.ts';
import type { FailureOutcome, Outcome, SkippedOutcome } from '../../../shared/outcome.ts';
import type { StoredDocument } from './observations.ts';
import { type Db, sql } from './sqlite.ts';
import { type Columns, insertRow, updateRows } from './write-row.ts';

/** Why a crawl wants a URL, weakest first. */
export const ROLES = ['listed', 'resource', 'link', 'page', 'start'] as const;
export type Role = (typeof ROLES)[number];

/** Where a URL belongs in a crawl, whatever it answers. */
export interface Standing {
  id: number;
  url: string;
  internal: boolean;
  role: Role;
  depth: number;
}

export interface Indexability {
  /** Why the page is not indexable; null when it is. */
  reason: string | null;
  canonical: string | null;
  robots: string | null;
}

interface PageReading {
  document: StoredDocument | null;
  /** The document's links belong to the crawl. */
  crawled: boolean;
  indexability: Indexability;
}

interface UrlResult extends PageReading {
  outcome: Outcome;
  observationId: number | null;
  redirectUrlId: number | null;
}

type DocumentRow = { url: string } & Record<
  'depth' | 'documentId' | 'observationId' | 'crawled' | 'blockedByRobots',
  number
>;

export interface FrontierRow extends Omit<Standing, 'internal'> {
  internal: number;
  outcome: Outcome['type'];
  reason: string | null;
  status: number | null;
  crawled: number;
  html: number;
  redirectUrlId: number | null;
}

/** What a URL's row says about its family. */
export interface SampleRow extends Record<'inSitemap' | 'isPage' | 'hasPasswordField', number> {
  status: number | null;
  contentType: string | null;
  bytes: number | null;
  robots: string | null;
  canonical: string | null;
  /** Where it redirects to. */
  location: string | null;
}

const FRONTIER_COLUMNS = `url_id AS id, url, internal, role, found_depth AS depth, outcome, outcome_reason AS reason,
  status_code AS status, crawled, word_count IS NOT NULL AS html, redirect_url_id AS redirectUrlId`;

const outcomeColumns = (outcome: Outcome) => ({
  outcome: outcome.type,
  outcome_reason:
    outcome.type === 'response' ? null : outcome.type === 'failure' ? outcome.kind : outcome.reason,
  outcome_detail: outcome.type === 'response' ? null : outcome.detail || null,
});

/** The few facts that are copied here get an index to sort by. Any other is read from its document: see `factSql`. */
const documentColumns = ({ document, crawled, indexability }: PageReading) => ({
  document_id: document?.id,
  crawled,
  link_count: crawled ? (document?.linkCount ?? 0) : 0,
  indexable: indexability.reason === null,
  indexability_reason: indexability.reason,
  robots: indexability.robots,
  canonical: indexability.canonical,
  word_count: document?.facts?.wordCount,
  title: document?.facts?.titles[0],
  h1: document?.facts?.h1s[0],
  description: document?.facts?.descriptions[0],
  h1_count: document?.facts?.h1s.length,
  h2: document?.facts?.h2s.first,
  h2_count: document?.facts?.h2s.count,
  image_count: document?.facts?.images.count,
  images_without_alt: document?.facts?.images.withoutAlt[0],
});

/** One crawl's rows of `crawl_urls`, as the crawl writes them. */
export class CrawlUrls {
  readonly db: Db;
  readonly crawlId: number;

  constructor(db: Db, crawlId: number) {
    this.db = db;
    this.crawlId = crawlId;
  }

  #update(urlId: number, changes: Columns): void {
    updateRows(this.db, 'crawl_urls', { crawl_id: this.crawlId, url_id: urlId }, changes);
  }

  /** Adds a URL to the crawl. If the crawl has a row for it already, that row stays as it is. */
  add({ id, url, internal, role, depth }: Standing, outcome: SkippedOutcome | FailureOutcome): void {
    const standing = { crawl_id: this.crawlId, url_id: id, url, internal, role, found_depth: depth };
    insertRow(
      this.db,
      'crawl_urls',
      { ...standing, ...outcomeColumns(outcome), indexability_reason: 'not-fetched' },
      'IGNORE',
    );
  }

  setStanding({ id, internal, role, depth }: Standing): void {
    this.#update(id, { internal, role, found_depth: depth });
  }

  setResult(urlId: number, result: UrlResult): void {
    const response = result.outcome.type === 'response' ? result.outcome : null;
    this.#update(urlId, {
      ...outcomeColumns(result.outcome),
      ...documentColumns(result),
      observation_id: result.observationId,
      inherited: false,
      redirect_url_id: result.redirectUrlId,
      status_code: response?.status,
      content_type: response?.contentType,
      response_ms: response && Math.round(response.responseMs),
      size_bytes: result.document?.bytes ?? response?.transferBytes,
    });
  }

  setDocument(urlId: number, reading: PageReading): void {
    this.#update(urlId, documentColumns(reading));
  }

  setUnanswered(urlId: number, outcome: SkippedOutcome | FailureOutcome): void {
    const reason =
      outcome.type === 'skipped' && outcome.reason === 'robots' ? 'blocked-by-robots' : 'not-fetched';
    const indexability = { reason, canonical: null, robots: null };
    this.setResult(urlId, {
      outcome,
      observationId: null,
      document: null,
      crawled: false,
      redirectUrlId: null,
      indexability,
    });
  }

  setInSitemap(urlId: number): void {
    this.#update(urlId, { in_sitemap: true });
  }

  /** Marks every URL that is still pending as left out by the page limit. */
  capPending(detail: string): void {
    const pending = { crawl_id: this.crawlId, outcome_reason: 'pending' };
    updateRows(this.db, 'crawl_urls', pending, { outcome_reason: 'page-cap', outcome_detail: detail });
  }

  /** The URLs whose document an older extractor made, but for documents of the recipe `except`. */
  outdatedUrlIds(except: string): number[] {
    const query = `SELECT url_id FROM crawl_urls JOIN documents d ON d.id = document_id
      WHERE crawl_id = ? AND d.extractor_version < ? AND d.recipe <> ? ORDER BY d.id`;
    return sql<number>(this.db, query).pluck().all(this.crawlId, EXTRACTOR_VERSION, except);
  }

  withDocument(urlId: number): DocumentRow | undefined {
    return sql<DocumentRow>(
      this.db,
      `SELECT url, found_depth AS depth, document_id AS documentId, observation_id AS observationId, crawled,
         indexability_reason IS 'blocked-by-robots' AS blockedByRobots
       FROM crawl_urls WHERE crawl_id = ? AND url_id = ? AND document_id IS NOT NULL`,
    ).get(this.crawlId, urlId);
  }

  sampleRow(urlId: number): SampleRow | undefined {
    return sql<SampleRow>(
      this.db,
      `SELECT status_code AS status, content_type AS contentType, robots, canonical, in_sitemap AS inSitemap,
         size_bytes AS bytes, word_count IS NOT NULL AS isPage,
         (SELECT facts ->> 'hasPasswordField' FROM documents WHERE id = document_id) IS 1 AS hasPasswordField,
         (SELECT url FROM urls WHERE id = redirect_url_id) AS location
       FROM crawl_urls WHERE crawl_id = ? AND url_id = ?`,
    ).get(this.crawlId, urlId);
  }

  /** The robots directives of the start pages that have some. */
  startDirectives(): string[] {
    const query = `SELECT robots FROM crawl_urls WHERE crawl_id = ? AND role = 'start' AND robots IS NOT NULL`;
    return sql<string>(this.db, query).pluck().all(this.crawlId);
  }

  one(urlId: number): FrontierRow | undefined {
    const query = `SELECT ${FRONTIER_COLUMNS} FROM crawl_urls WHERE crawl_id = ? AND url_id = ?`;
    return sql<FrontierRow>(this.db, query).get(this.crawlId, urlId);
  }

  observationId(urlId: number): number | null {
    const query = 'SELECT observation_id FROM crawl_urls WHERE crawl_id = ? AND url_id = ?';
    return sql<number | null>(this.db, query).pluck().get(this.crawlId, urlId) ?? null;
  }

  /** Reads the crawl's URLs in the order of their discovery. */
  all(): IterableIterator<FrontierRow> {
    return sql<FrontierRow>(
      this.db,
      `SELECT ${FRONTIER_COLUMNS} FROM crawl_urls WHERE +crawl_id = ? ORDER BY rowid`,
    ).iterate(this.crawlId);
  }
}
