/** The facts by which the ready views of Pages sort. A crawl of format 1 gets its H2s when its pages are read again. */
export const sortedFactsSchema = `
ALTER TABLE crawl_urls ADD COLUMN h1_count INTEGER;
ALTER TABLE crawl_urls ADD COLUMN h2 TEXT;
ALTER TABLE crawl_urls ADD COLUMN h2_count INTEGER;
ALTER TABLE crawl_urls ADD COLUMN image_count INTEGER;
ALTER TABLE crawl_urls ADD COLUMN images_without_alt INTEGER;
UPDATE crawl_urls SET (h1_count, image_count, images_without_alt) = (
  SELECT json_array_length(facts, '$.h1s'), facts ->> '$.images.count', facts ->> '$.images.withoutAlt[0]'
  FROM documents WHERE id = document_id) WHERE word_count IS NOT NULL;
`;
