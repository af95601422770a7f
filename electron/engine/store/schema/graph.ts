export const graphSchema = `
-- From the analysis: a crawl's link graph, ready for the Graph screen. The newest complete one stands.
CREATE TABLE graphs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  crawl_id INTEGER NOT NULL,
  overview TEXT               -- JSON GraphView of the top level; null until all its parts are written
);

-- Its typed arrays (little-endian), cut into pieces so that no write holds the file for long.
CREATE TABLE graph_parts (
  crawl_id INTEGER NOT NULL,
  graph_id INTEGER NOT NULL,
  name TEXT NOT NULL,
  position INTEGER NOT NULL,  -- of its first byte
  data BLOB NOT NULL,
  UNIQUE (graph_id, name, position)
);
`;
