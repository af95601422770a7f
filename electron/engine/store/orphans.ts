import { coverageGaps, type Gap } from './coverage.ts';
import { type Db, sql } from './sqlite.ts';

/** Nearly every site has a page that is excluded or will not load, so those gaps alone do not stop the search. */
const HIDE_LINKS: Gap['reason'][] = ['list', 'no-page', 'narrowed', 'cut-short'];

/** Says why an analysed crawl cannot tell which pages no link leads to, or returns null when it can. */
export function whyOrphansNotChecked(db: Db, crawlId: number): string | null {
  const gap = coverageGaps(db, crawlId).find(({ reason }) => HIDE_LINKS.includes(reason));
  if (gap) return gap.sentence;
  const readStart = sql(
    db,
    `SELECT 1 FROM crawl_urls WHERE crawl_id = ? AND depth = 0 AND pagerank IS NOT NULL AND reason IS NOT 'soft-404'`,
  );
  return readStart.get(crawlId) ? null : 'The start URL gave no page to follow links from.';
}

/**
 * Records which unreached pages are no orphans: copies under a parameter, tools that are kept out of search, and all
 * when orphans were not checked.
 */
export function spareOrphans(db: Db, crawlId: number, areChecked: boolean): void {
  const isSpared = `(depth IS NULL AND pagerank IS NOT NULL
    AND (NOT @areChecked OR (page_role IS 'variant' AND indexability_reason IS 'canonicalised')
      OR (page_role IS 'utility' AND NOT indexable)))`;
  sql(
    db,
    `UPDATE crawl_urls SET not_orphan = ${isSpared} WHERE crawl_id = @crawlId AND not_orphan != ${isSpared}`,
  ).run({
    crawlId,
    areChecked: Number(areChecked),
  });
}
