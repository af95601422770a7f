/** What was seen. Rows of `observations`, `documents`, `bodies`, `blocks` and `links` never change. */
const facts = `
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID; -- values are JSON

CREATE TABLE urls (id INTEGER PRIMARY KEY, url TEXT NOT NULL UNIQUE);

-- What a link points at. Links with the same target get the same verdict.
CREATE TABLE targets (
  id INTEGER PRIMARY KEY,
  url_id INTEGER NOT NULL,
  fragment TEXT NOT NULL,     -- with its '#', or empty
  is_form INTEGER NOT NULL,
  UNIQUE (url_id, fragment, is_form)
);

CREATE TABLE bodies (id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, data BLOB NOT NULL);

-- A run of links, stored once however many pages repeat it. Its links have consecutive ids.
CREATE TABLE blocks (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  region TEXT NOT NULL,
  first_link_id INTEGER NOT NULL,
  link_count INTEGER NOT NULL,
  packed BLOB NOT NULL        -- the links' target ids and flags again, for loading the graph in bulk
);

CREATE TABLE links (
  id INTEGER PRIMARY KEY,
  block_id INTEGER NOT NULL,
  target_id INTEGER NOT NULL,
  kind TEXT NOT NULL,
  href TEXT NOT NULL,
  text TEXT NOT NULL,
  rel TEXT NOT NULL
);

-- What extraction made of one body at one URL: an HTML page or a stylesheet.
CREATE TABLE documents (
  id INTEGER PRIMARY KEY,
  recipe TEXT NOT NULL,       -- hash of the settings that shaped the extraction
  body_hash TEXT NOT NULL,    -- the body itself is kept for internal documents only
  body_bytes INTEGER NOT NULL,
  link_count INTEGER NOT NULL,
  limits TEXT,                -- JSON: the limits that cut it short
  payload_hash TEXT,          -- of what an extraction hook returned
  extras TEXT,                -- JSON: what rendering and hooks add
  facts TEXT,                 -- JSON PageFacts; null for a stylesheet
  ids TEXT                    -- fragment names, one per line; null when they are not all known
);

CREATE TABLE document_blocks (
  document_id INTEGER NOT NULL,
  position INTEGER NOT NULL,
  block_id INTEGER NOT NULL,
  PRIMARY KEY (document_id, position)
) WITHOUT ROWID;
CREATE INDEX document_blocks_by_block ON document_blocks (block_id);

CREATE TABLE observations (
  id INTEGER PRIMARY KEY,
  url_id INTEGER NOT NULL,
  crawl_id INTEGER NOT NULL,  -- the crawl that made it; later ones may point at it too
  at INTEGER NOT NULL,
  status_code INTEGER,        -- null for a failure
  failure TEXT,
  detail TEXT,
  content_type TEXT,
  location TEXT,
  response_ms INTEGER,
  transfer_bytes INTEGER,
  document_id INTEGER,
  revalidated INTEGER NOT NULL, -- a 304 confirmed the earlier status and document
  attempts TEXT,              -- JSON Attempt[]: the requests before this answer
  headers TEXT                -- JSON, cookie values redacted
);
CREATE INDEX observations_by_url ON observations (url_id);
`;

const crawls = `
CREATE TABLE crawls (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  parent_id INTEGER,
  state TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  finished_at INTEGER,
  revision INTEGER NOT NULL DEFAULT 0, -- grows whenever the crawl's rows change, for caches
  analysed INTEGER NOT NULL DEFAULT 0, -- whether the analysis has seen every stored answer
  analysis_turn INTEGER NOT NULL DEFAULT 0, -- of two analyses at once, only the later one may write
  starts TEXT NOT NULL,       -- JSON
  site TEXT NOT NULL,         -- JSON; empty until the starts' redirects are known
  config TEXT NOT NULL,       -- JSON, without secrets
  notices TEXT NOT NULL,      -- JSON
  totals TEXT                 -- JSON, from the analysis
);

-- Every URL that a crawl knows. Rows skipped as 'pending' are its frontier.
-- The columns that tables sort by are copied here, so that a sort reads one table.
CREATE TABLE crawl_urls (
  crawl_id INTEGER NOT NULL,
  url_id INTEGER NOT NULL,
  url TEXT NOT NULL,
  internal INTEGER NOT NULL,
  role TEXT NOT NULL,         -- 'start', 'page' (to crawl), 'link' (a page only to check), 'resource' or 'listed' (in a sitemap, out of scope)
  found_depth INTEGER NOT NULL, -- the frontier's reckoning; see depth
  outcome TEXT NOT NULL,      -- 'response', 'failure' or 'skipped'
  outcome_reason TEXT,        -- the FailureKind or SkipReason
  outcome_detail TEXT,
  observation_id INTEGER,
  inherited INTEGER NOT NULL DEFAULT 0, -- taken over from the parent crawl, not fetched again
  document_id INTEGER,
  crawled INTEGER NOT NULL DEFAULT 0,   -- its links (a page's or a stylesheet's) belong to this crawl
  link_count INTEGER NOT NULL DEFAULT 0, -- occurrences; 0 unless crawled
  redirect_url_id INTEGER,
  in_sitemap INTEGER NOT NULL DEFAULT 0,
  status_code INTEGER,
  content_type TEXT,
  response_ms INTEGER,
  size_bytes INTEGER,
  word_count INTEGER,
  indexable INTEGER NOT NULL DEFAULT 0,
  indexability_reason TEXT,   -- null when indexable
  -- From the analysis:
  verdict TEXT,
  reason TEXT,
  final_url_id INTEGER,       -- the end of its redirects, else itself
  hops INTEGER,
  depth INTEGER,
  inlinks INTEGER,
  outlinks INTEGER,
  pagerank REAL,
  content_pagerank REAL,
  broken_links INTEGER NOT NULL DEFAULT 0, -- occurrences on this document, by verdict
  suspect_links INTEGER NOT NULL DEFAULT 0,
  unverified_links INTEGER NOT NULL DEFAULT 0,
  -- From the facts:
  robots TEXT,
  canonical TEXT,
  title TEXT,
  h1 TEXT,
  description TEXT,
  UNIQUE (crawl_id, url_id)
);
CREATE INDEX crawl_urls_by_document ON crawl_urls (crawl_id, document_id) WHERE crawled = 1;

-- From the analysis: one row for each target that the crawl's documents link.
CREATE TABLE crawl_targets (
  crawl_id INTEGER NOT NULL,
  target_id INTEGER NOT NULL,
  url_id INTEGER NOT NULL,
  internal INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  reason TEXT NOT NULL,
  final_status INTEGER,
  final_url_id INTEGER NOT NULL,
  hops INTEGER NOT NULL,
  occurrences INTEGER NOT NULL,
  pages INTEGER NOT NULL,     -- distinct documents that link it
  main_link_id INTEGER NOT NULL, -- its link in the most widely used block: a typical text, kind and region
  domain TEXT,
  link_url TEXT NOT NULL,     -- with the fragment
  UNIQUE (crawl_id, target_id)
);
CREATE INDEX crawl_targets_by_url ON crawl_targets (crawl_id, url_id);
CREATE INDEX crawl_targets_by_verdict ON crawl_targets (crawl_id, verdict);

-- From the analysis: the way back from a target to its links, as a JSON array for json_each.
-- An index on links.target_id would cost a random write for every link during the crawl.
CREATE TABLE crawl_inlinks (
  crawl_id INTEGER NOT NULL,
  target_id INTEGER NOT NULL,
  link_ids TEXT NOT NULL,
  UNIQUE (crawl_id, target_id)
);

-- From the analysis: how many of the crawl's documents use each block, and which external domains they link.
CREATE TABLE crawl_blocks (
  crawl_id INTEGER NOT NULL,
  block_id INTEGER NOT NULL,
  uses INTEGER NOT NULL,
  PRIMARY KEY (crawl_id, block_id)
) WITHOUT ROWID;

CREATE TABLE crawl_domains (
  crawl_id INTEGER NOT NULL,
  domain TEXT NOT NULL,
  links INTEGER NOT NULL,
  pages INTEGER NOT NULL,
  broken INTEGER NOT NULL,    -- occurrences
  UNIQUE (crawl_id, domain)
);

CREATE TABLE crawl_origins (
  crawl_id INTEGER NOT NULL,
  origin TEXT NOT NULL,
  robots_state TEXT,          -- 'found', 'missing', 'unavailable', 'unreachable' or 'replaced'; null if never asked
  robots_at INTEGER,
  robots_status INTEGER,
  robots_truncated INTEGER NOT NULL DEFAULT 0,
  robots_text TEXT,
  certificate TEXT,           -- JSON Certificate
  probe_observation_id INTEGER, -- how it answers a URL that cannot exist
  PRIMARY KEY (crawl_id, origin)
);

CREATE TABLE crawl_sitemaps (
  id INTEGER PRIMARY KEY,
  crawl_id INTEGER NOT NULL,
  url TEXT NOT NULL,
  found_by TEXT NOT NULL,     -- 'start', 'robots', 'default' or 'index'
  nesting INTEGER NOT NULL,
  state TEXT NOT NULL,        -- 'pending', 'read', 'missing', 'invalid', 'failed' or 'skipped'
  read_at INTEGER,
  format TEXT,
  status_code INTEGER,
  url_count INTEGER NOT NULL DEFAULT 0,
  size_bytes INTEGER,
  warnings TEXT NOT NULL DEFAULT '[]', -- JSON sentences
  UNIQUE (crawl_id, url)
);

CREATE TABLE sitemap_urls (
  sitemap_id INTEGER NOT NULL,
  url_id INTEGER NOT NULL,
  lastmod TEXT,
  alternates TEXT,            -- JSON { lang, url }[]
  UNIQUE (sitemap_id, url_id)
);
`;

export const coreSchema = facts + crawls;
