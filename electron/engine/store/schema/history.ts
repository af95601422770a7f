export const historySchema = `
-- What the auditor has decided. It belongs to the project, and outlives any one crawl.
CREATE TABLE marks (
  id INTEGER PRIMARY KEY,
  url TEXT NOT NULL,
  check_id TEXT NOT NULL,     -- empty for a link
  verdict TEXT NOT NULL,      -- a link's mark holds only while it has this verdict; empty for a finding
  status TEXT NOT NULL,
  note TEXT,
  at INTEGER NOT NULL,
  UNIQUE (url, check_id, verdict)
);

-- Faults that a crawl saw mended. In any later crawl they are regressions, even once that crawl is deleted.
CREATE TABLE fixed_faults (
  check_id TEXT NOT NULL,
  url TEXT NOT NULL,
  crawl_id INTEGER NOT NULL,
  PRIMARY KEY (check_id, url, crawl_id)
) WITHOUT ROWID;

-- A redirect plan, with the list crawl that checks it.
CREATE TABLE plan_rows (
  id INTEGER PRIMARY KEY,
  crawl_id INTEGER NOT NULL,
  line INTEGER NOT NULL,
  old_url TEXT NOT NULL,
  expected_url TEXT NOT NULL,
  valid INTEGER NOT NULL
);
CREATE INDEX plan_rows_by_crawl ON plan_rows (crawl_id);
`;
