import { CHECK_IDS_BY_CATEGORY } from '../../../shared/audit/check-ids.ts';
import { literal } from '../query/definition.ts';
import { evidenceColumn } from '../query/evidence-column.ts';
import { evidenceSql, type StoredField, trafficCounts } from '../store/evidence.ts';
import type { Db } from '../store/sqlite.ts';
import { fixedTemplateSql } from './findings/columns.ts';
import { LINKS_OF_TARGET, sourcesOfBlock } from './links/joins.ts';

const TARGET_ID = '(SELECT id FROM urls WHERE url = x.target)';

/** A fix for a bad response mends the target itself, so it names no region, but it counts the pages that link it. */
const OF_RESPONSES = `x.check_id IN (${CHECK_IDS_BY_CATEGORY.Responses.map(literal).join(', ')})`;

const LINKING_PAGES = `SELECT s.url_id AS id FROM (
    SELECT DISTINCT l.block_id FROM crawl_targets t ${LINKS_OF_TARGET}
    WHERE t.crawl_id = @crawl AND t.url_id = ${TARGET_ID} AND (x.check_id <> 'missing-fragment' OR t.reason = x.check_id)
  ) m ${sourcesOfBlock('m.block_id')} UNION SELECT ${TARGET_ID}`;

const IS_FORMAT_1 = `(SELECT c.scored_pages IS NULL FROM audits a JOIN audit_checks c ON c.audit_id = a.id
  WHERE a.crawl_id = @crawl AND a.current = 1)`;

/** The visits of a dead URL are won back only by the fix that brings it back. An audit of format 1 keeps its figures. */
const IS_ALIVE = `((u.verdict IS NOT 'broken' AND u.reason IS NOT 'soft-404') OR ${IS_FORMAT_1})`;

const SITE_URLS = `SELECT url_id AS id FROM crawl_urls u WHERE crawl_id = @crawl AND internal = 1 AND ${IS_ALIVE}`;

const FOUND_PAGES = `SELECT f.url_id AS id FROM crawl_findings f
  CROSS JOIN crawl_urls u ON u.crawl_id = @crawl AND u.url_id = f.url_id AND ${IS_ALIVE}
  WHERE f.crawl_id = @crawl AND check_id = x.check_id AND status IN ('open', 'regression') AND counted_under IS NULL
    AND (x.template IS NULL OR x.template = coalesce(${fixedTemplateSql('x.audit_id', 'x.check_id', 'f.url_id')}, ''))`;

/**
 * One metric, summed over what the row `x` of `fixes` touches: the pages of its check, the pages that link its
 * target together with the target, or for a fault of the host, all of the crawl's URLs that are not dead.
 */
function fixTrafficSql(field: StoredField): string {
  const over = (ids: string) =>
    `(SELECT total(${evidenceSql(field, 'k.url')}) FROM (${ids}) p CROSS JOIN urls k ON k.id = p.id)`;
  return `CASE WHEN x.target IS NULL THEN ${over(FOUND_PAGES)}
    WHEN x.region IS NOT NULL OR ${OF_RESPONSES} THEN ${over(LINKING_PAGES)}
    WHEN x.pages <= 1 THEN ${over(`SELECT ${TARGET_ID} AS id`)}
    ELSE ${over(SITE_URLS)} END`;
}

export const fixTrafficColumns = (db: Db) =>
  trafficCounts(db).map((field) => ({
    ...evidenceColumn(field, fixTrafficSql(field)),
    description: `From ${field.source}, summed over the pages that the edit touches.`,
  }));
