import { cached, crawlStamp } from '../query/cache.ts';
import { installFunctions } from '../query/functions.ts';
import { IS_OF_LINKS, linkingPages } from '../query/segments.ts';
import { prepare } from '../query/sql.ts';
import type { StoredCheck } from '../store/audit-checks.ts';
import type { StoredCrawl } from '../store/stored-crawl.ts';

export interface SegmentSize {
  segment: string;
  urls: number;
  pages: number;
  indexable: number;
}

/** The unmarked findings of one check in one segment, and how many of those another finding counts. */
export interface SegmentFindings {
  segment: string;
  position: number;
  unmarked: number;
  repeats: number;
}

const READ = 'u.crawled = 1 AND u.word_count IS NOT NULL';

/** The crawl's segments, those with the most pages first. */
export function segmentSizes(scope: StoredCrawl): SegmentSize[] {
  const query = `SELECT u.segment AS name, count(*) AS urls, count(*) FILTER (WHERE ${READ}) AS pages,
      count(*) FILTER (WHERE ${READ} AND u.indexable) AS indexable
    FROM crawl_urls u WHERE likely(u.crawl_id = @crawl) AND u.internal = 1 GROUP BY 1 HAVING name IS NOT NULL
    ORDER BY pages DESC, urls DESC, name`;
  return cached(scope, crawlStamp(scope), 'segment sizes', () =>
    prepare<Omit<SegmentSize, 'segment'> & { name: string }>(scope, query)
      .all()
      .map(({ name, ...size }) => ({ segment: name, ...size })),
  );
}

const UNMARKED = `f.audit_id = (SELECT id FROM audits WHERE crawl_id = @crawl AND current = 1)
  AND f.status IN ('open', 'regression')`;

/** The counts of findings by the segment of their own URL, and of links' findings by the other segments that have the link. */
const COUNTS = `SELECT f.segment AS name, f.check_position, count(*) AS unmarked, count(f.counted_under) AS repeats
  FROM findings f INDEXED BY findings_by_segment WHERE ${UNMARKED} GROUP BY 1, 2
  UNION ALL
  SELECT names.value, f.check_position, 1, f.counted_under IS NOT NULL
  FROM findings f INDEXED BY findings_of_links CROSS JOIN json_each((
    SELECT json_group_array(DISTINCT by_s.segment) FROM ${linkingPages('f.url_id')} AND by_s.segment IS NOT f.segment)) names
  WHERE ${UNMARKED} AND ${IS_OF_LINKS}`;

export function segmentFindings(scope: StoredCrawl): SegmentFindings[] {
  installFunctions(scope.db);
  const query = `SELECT name AS segment, check_position AS position, sum(unmarked) AS unmarked, sum(repeats) AS repeats
    FROM (${COUNTS}) WHERE name IS NOT NULL GROUP BY 1, 2`;
  return cached(scope, crawlStamp(scope), 'segment findings', () =>
    prepare<SegmentFindings>(scope, query).all(),
  );
}

/** The checks with the counts that they have within one segment. */
export function checksInSegment(scope: StoredCrawl, checks: StoredCheck[], segment: string): StoredCheck[] {
  const counts = segmentFindings(scope).filter((count) => count.segment === segment);
  return checks.map((check) => {
    const { unmarked = 0, repeats = 0 } = counts.find(({ position }) => position === check.position) ?? {};
    return { ...check, unmarked, repeats };
  });
}
