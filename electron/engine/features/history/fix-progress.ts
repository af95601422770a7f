import type { FixWork } from '../../../../shared/fix-work.ts';
import { installFunctions } from '../../query/functions.ts';
import { prepare } from '../../query/sql.ts';
import { fixedTemplateSql } from '../../reports/findings/columns.ts';
import { FIX_KEY, noSuchFix, SITE_OF_CRAWL } from '../../reports/fix-work-sql.ts';
import type { StoredCrawl } from '../../store/stored-crawl.ts';

/** Stores the owner, effort or state of a fix, which is named by its key. */
export function setFixWork(crawl: StoredCrawl, fix: string, work: FixWork): void {
  installFunctions(crawl.db);
  const { changes } = prepare(
    crawl,
    `INSERT INTO fix_work SELECT ${SITE_OF_CRAWL}, @fix, x.action, x.target, coalesce(@state, 'to-do'), @now, nullif(@owner, ''), nullif(@effort, '')
     FROM crawl_fixes x WHERE x.crawl_id = @crawl AND ${FIX_KEY} = @fix
     ON CONFLICT DO UPDATE SET state = coalesce(@state, state), changed_at = iif(@state IS NULL, changed_at, @now),
       owner = nullif(coalesce(@owner, owner), ''), effort = nullif(coalesce(@effort, effort), '')`,
  ).run({
    fix,
    now: Date.now(),
    state: work.state ?? null,
    owner: work.owner ?? null,
    effort: work.effort === null ? '' : (work.effort ?? null),
  });
  if (changes === 0) throw noSuchFix(crawl.crawlId, fix);
}

const MENDED = "(SELECT field, url FROM temp.changes WHERE change = 'fixed')";

/** Moves on the fixes of crawl `before` whose findings the loaded comparison has all seen mended. */
export function verifyMendedFixes(crawl: StoredCrawl, before: number): void {
  prepare(
    crawl,
    `INSERT INTO fix_work SELECT ${SITE_OF_CRAWL}, ${FIX_KEY}, x.action, x.target, 'verified',
       (SELECT started_at FROM crawls WHERE id = @crawl), NULL, NULL
     FROM crawl_fixes x WHERE x.crawl_id = @before AND CASE
       WHEN ${FIX_KEY} IN (SELECT ${FIX_KEY} FROM crawl_fixes x WHERE x.crawl_id = @crawl) THEN 0
       WHEN x.target IS NOT NULL THEN (x.check_id, x.target) IN ${MENDED}
       ELSE (SELECT min((f.check_id, f.url) IN ${MENDED}) FROM crawl_findings f
         WHERE f.crawl_id = @before AND f.check_id = x.check_id AND f.status IN ('open', 'regression') AND f.counted_under IS NULL
           AND (x.template IS NULL OR x.template = coalesce(${fixedTemplateSql('x.audit_id', 'x.check_id', 'f.url_id')}, ''))) END
     ON CONFLICT DO UPDATE SET state = 'verified', changed_at = excluded.changed_at WHERE changed_at <= excluded.changed_at`,
  ).run({ before });
}

/** Reopens what was done, once the crawl has fetched its page and its target since then and still calls for the fix. */
export function reopenFixes(crawl: StoredCrawl): void {
  installFunctions(crawl.db);
  prepare(
    crawl,
    `UPDATE fix_work SET state = 'reopened', changed_at = seen.at FROM (
       SELECT ${FIX_KEY} AS fix, min(o.at) AS at FROM crawl_fixes x CROSS JOIN urls k ON k.url IN (x.example_url, x.target)
       CROSS JOIN crawl_urls u ON u.crawl_id = @crawl AND u.url_id = k.id CROSS JOIN observations o ON o.id = u.observation_id
       WHERE x.crawl_id = @crawl GROUP BY x.id) seen
     WHERE site = ${SITE_OF_CRAWL} AND fix_work.fix = seen.fix AND state IN ('done', 'verified') AND seen.at > changed_at`,
  ).run();
}

/** The site's fixes that were seen to be done, and that this crawl does not call for. */
export function verifiedFixes(crawl: StoredCrawl) {
  installFunctions(crawl.db);
  return prepare<{ fix: string; action: string; target: string | null; owner: string | null; at: number }>(
    crawl,
    `SELECT fix, action, target, owner, changed_at AS at FROM fix_work WHERE site = ${SITE_OF_CRAWL} AND state = 'verified'
       AND fix NOT IN (SELECT ${FIX_KEY} FROM fixes x JOIN audits a ON a.id = abs(x.audit_id) WHERE a.crawl_id = @crawl AND a.current = 1)
     ORDER BY changed_at DESC`,
  ).all();
}
