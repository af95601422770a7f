import type { PlanEntry } from '../../../../shared/api/plan.ts';
import { SiteloupeError } from '../../../../shared/errors.ts';
import { prepare } from '../../query/sql.ts';
import type { Db } from '../../store/sqlite.ts';

/** This condition on `crawl_urls u` selects the site's own URLs that answer "not found". */
export const IS_DEAD = 'u.crawl_id = @crawl AND u.internal AND u.status_code IN (404, 410)';

export const SUGGESTED = `(SELECT suggestion FROM crawl_fixes x
  WHERE x.crawl_id = @crawl AND x.target = u.url AND x.suggestion IS NOT NULL AND x.suggestion LIKE 'http%')`;

export const DEAD_FROM = 'crawl_urls u LEFT JOIN redirect_choices c ON c.old_url = u.url';

/** The dead URLs for which the auditor accepted or picked a replacement, as a plan. */
export function deadUrlEntries(db: Db, crawlId: number): PlanEntry[] {
  const chosen = prepare<[string, string | null]>(
    { db, crawlId },
    `SELECT u.url, c.new_url FROM ${DEAD_FROM} WHERE ${IS_DEAD} AND c.choice != 'kept' ORDER BY u.url_id`,
  )
    .raw()
    .all();
  if (chosen.length === 0)
    throw new SiteloupeError('input', `No replacement has been accepted for a dead URL of crawl ${crawlId}.`);
  return chosen.map(([oldUrl, newUrl], at) => ({
    line: at + 1,
    oldUrl,
    expectedUrl: newUrl ?? '',
    valid: true,
    status: newUrl ? 301 : 410,
  }));
}
