import type { Segment, SegmentedUrl } from '../../../shared/config/segments.ts';
import { segmentFinder } from '../../../shared/config/segments.ts';
import { urlParts } from '../../../shared/rules/url-parts.ts';
import type { Db } from '../store/sqlite.ts';
import { sql } from '../store/sqlite.ts';

const BATCH = 5000;

interface Row extends Pick<SegmentedUrl, 'role' | 'template'> {
  id: number;
  url: string;
  segment: string | null;
}

/** Puts each internal URL in its segment. The roles must be known. */
export function assignSegments(db: Db, crawlId: number, segments: Segment[]): void {
  const segmentOf = segmentFinder(segments);
  const batchAfter = sql<Row>(
    db,
    `SELECT url_id AS id, url, page_role AS role, template, segment FROM crawl_urls
     WHERE crawl_id = ? AND url_id > ? AND internal
     ORDER BY url_id LIMIT ${BATCH}`,
  );
  const update = sql(db, 'UPDATE crawl_urls SET segment = ? WHERE crawl_id = ? AND url_id = ?');
  const store = db.transaction((rows: Row[]) => {
    for (const { id, url, role, template, segment } of rows) {
      const fitting = segmentOf({ parts: urlParts(url), role, template });
      if (fitting !== segment) update.run(fitting, crawlId, id);
    }
  });
  for (
    let rows = batchAfter.all(crawlId, 0);
    rows.length > 0;
    rows = batchAfter.all(crawlId, rows.at(-1)?.id)
  )
    store.immediate(rows);
}
