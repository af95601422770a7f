/** Imported numbers belong to the project, and meet each crawl by the text of the URL. */
export const trafficSchema = `
CREATE TABLE traffic_metrics (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  label TEXT NOT NULL,
  summed INTEGER NOT NULL,    -- a count, as opposed to a rate or a position
  whole INTEGER NOT NULL,     -- none of its values has a fraction
  source TEXT NOT NULL,
  imported_at INTEGER NOT NULL
);

CREATE TABLE traffic_urls (id INTEGER PRIMARY KEY, url TEXT NOT NULL UNIQUE);

CREATE TABLE traffic_values (
  traffic_url_id INTEGER NOT NULL,
  metric_id INTEGER NOT NULL,
  value REAL NOT NULL,
  PRIMARY KEY (traffic_url_id, metric_id)
) WITHOUT ROWID;
`;
