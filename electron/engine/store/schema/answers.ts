/** Answers that take a large crawl too long to work out on demand. Any may be missing, and is then worked out. */
export const answersSchema = `
CREATE TABLE crawl_overviews (
  crawl_id INTEGER PRIMARY KEY,
  analysis_turn INTEGER NOT NULL, -- it holds while this is the crawl's, and the crawl is analysed
  figures TEXT NOT NULL       -- JSON: those that no mark changes
);

-- An audit's findings in ascending order of one column, in pieces.
CREATE TABLE finding_orders (
  audit_id INTEGER NOT NULL,
  column_key TEXT NOT NULL,
  piece INTEGER NOT NULL,
  ids BLOB NOT NULL,          -- little-endian doubles, negative for a finding with a mark
  UNIQUE (audit_id, column_key, piece)
);

CREATE TRIGGER audit_orders_deleted AFTER DELETE ON audits BEGIN
  DELETE FROM finding_orders WHERE audit_id = old.id;
END;
`;
