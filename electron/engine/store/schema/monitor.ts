export const monitorSchema = `
-- The revisit schedule. It belongs to the project, and outlives any one crawl.
CREATE TABLE monitor_pages (
  url_id INTEGER PRIMARY KEY,
  state TEXT NOT NULL DEFAULT 'active', -- or 'given-up' or 'retired'
  interval_ms INTEGER NOT NULL,
  due_at INTEGER NOT NULL,
  claimed_at INTEGER,
  claimed_by TEXT,
  visits INTEGER NOT NULL DEFAULT 0,
  changes INTEGER NOT NULL DEFAULT 0,
  errors INTEGER NOT NULL DEFAULT 0,    -- in a row
  visited_at INTEGER,
  changed_at INTEGER,
  unlinked_since INTEGER,
  -- What the last good visit saw:
  hash TEXT,                            -- 'hook:' or 'page:' and a digest; only like is compared with like
  document_id INTEGER
);

-- When each resource and external link was last checked.
CREATE TABLE monitor_checks (url_id INTEGER PRIMARY KEY, checked_at INTEGER NOT NULL);

-- The URLs already known to be broken, so that each is reported once.
CREATE TABLE monitor_broken (url_id INTEGER PRIMARY KEY);

CREATE TABLE monitor_events (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, url_id INTEGER NOT NULL, event TEXT NOT NULL, detail TEXT);

-- Calls that are owed: written with the visit that caused them, and deleted once they have been made.
CREATE TABLE monitor_outbox (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,                   -- 'downstream' or 'webhook'
  message TEXT NOT NULL,                -- JSON
  claimed_at INTEGER,
  claimed_by TEXT
);
`;
