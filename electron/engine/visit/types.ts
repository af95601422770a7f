import type { Config } from '../../../shared/config.ts';
import type { CrawlProgress } from '../../../shared/crawl.ts';
import type { PageFacts } from '../../../shared/facts.ts';
import type { Region } from '../../../shared/links.ts';
import type { Outcome } from '../../../shared/outcome.ts';
import type { ContentExtras } from '../../../shared/rendered.ts';

/** What holds for every visit of one crawl. Secrets in `config` are resolved. */
export interface VisitSettings {
  config: Config;
  /** Host names that the user gave, which may be private addresses. */
  trustedHosts: string[];
  /** `file:` URLs of the folders that the user gave, each ending in "/". No other file is ever read. */
  roots: string[];
}

/** One request, with no redirect followed and no retry: the crawl decides those. */
export interface VisitRequest {
  url: string;
  method: 'GET' | 'HEAD';
  /** Complete: user agent, cookies, credentials and validators are already in. Lower-case names. */
  headers: Record<string, string>;
  /**
   * What to do with a 2xx body. `full`: HTML and CSS are extracted and kept.
   * `peek`: only HTML, only its facts and ids, and only up to a modest size.
   */
  read: 'full' | 'peek';
  /** Asks for the body of an XML answer, which may be a feed. A visitor is free to bring none. */
  keepXml?: boolean;
  /** What a browser must keep to when it asks this URL's origin for more. Null text forbids nothing. */
  manners?: { robotsText: string | null; delayMs: number };
}

export interface LinkBlock {
  /** Of the region and the links: equal blocks are stored once. */
  hash: string;
  region: Region;
  count: number;
  /** From `packLinks`, left packed because most blocks turn out to be known already. */
  links: string;
}

export type ContentLimit = 'body-size' | 'links-per-page' | 'nesting';

/** What was made of a body. */
export interface Content {
  /** Of the body's bytes. */
  hash: string;
  bytes: number;
  /** Compressed by `packBody`; null for a peek. */
  body: Uint8Array | null;
  /** Null for a stylesheet. */
  facts: PageFacts | null;
  /** Every `id` and `<a name>`, one per line; null when the body was cut short or is not HTML. */
  ids: string | null;
  blocks: LinkBlock[];
  limits: ContentLimit[];
  extras?: ContentExtras;
  /** Of `extras.payload` with its keys sorted; absent when that is null. */
  payloadHash?: string;
}

export interface VisitResult {
  outcome: Outcome;
  content: Content | null;
  /** The whole body, after `keepXml`. */
  xml?: Uint8Array;
}

/** The seam behind which HTTP, folders, the browser and remote workers all sit. */
export interface Visitor {
  /**
   * Rejects only when `signal` aborts, or with a SiteloupeError when no visit at all can succeed.
   * It may call `answered` when the server's part is over and it has room for another visit.
   */
  visit(
    request: VisitRequest,
    signal: AbortSignal,
    answered?: (outcome: Outcome) => void,
  ): Promise<VisitResult>;
  /** The other machines that are making the visits, if any. */
  workers?(): CrawlProgress['workers'];
  close(): Promise<void>;
}
