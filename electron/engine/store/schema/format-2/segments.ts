export const segmentsSchema = `
ALTER TABLE crawl_urls ADD COLUMN segment TEXT; -- from the analysis; null for an external URL
ALTER TABLE findings ADD COLUMN segment TEXT;   -- that of its URL

DROP INDEX crawl_urls_by_document;
CREATE INDEX crawl_urls_by_document ON crawl_urls (crawl_id, document_id, crawled, url_id, segment) WHERE crawled = 1;
CREATE INDEX findings_by_segment ON findings (audit_id, segment, check_position, tally_group, status, counted_under, url_id);
CREATE INDEX findings_of_links ON findings (audit_id) WHERE coalesce(tally, 'linked') = 'linked';

-- The pages that the latest search of the stored pages found.
CREATE TABLE search_matches (
  crawl_id INTEGER NOT NULL,
  url_id INTEGER NOT NULL,
  matches INTEGER NOT NULL,
  excerpt TEXT NOT NULL,
  PRIMARY KEY (crawl_id, url_id)
) WITHOUT ROWID;
`;
