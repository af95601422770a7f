import type { Filter } from '../../../shared/table.ts';
import { isFindingInSegment, ofLinkingPages } from '../query/segments.ts';
import { compose } from '../query/sql.ts';
import { fixedTemplateSql, IS_MARKED, IS_REPEAT } from './findings/columns.ts';

/** The findings `f` that the fix `x` mends: that of its target, or else those of its check on its template. */
const MENDED = `audit_checks c CROSS JOIN findings f ON f.audit_id = c.audit_id AND f.check_position = c.position
  WHERE c.audit_id = x.audit_id AND c.check_id = x.check_id AND NOT (${IS_MARKED})`;
const TARGET_ID = '(SELECT id FROM urls WHERE url = x.target)';
const OF_TARGET = `f.unlisted = 0 AND f.url_id = ${TARGET_ID}`;
const OF_TEMPLATE = `(x.template IS NULL OR x.template = coalesce(${fixedTemplateSql('x.audit_id', 'x.check_id', 'f.url_id')}, ''))`;

export const isFixInSegment = (filter: Filter) =>
  compose`CASE WHEN x.target IS NULL
    THEN EXISTS (SELECT 1 FROM ${MENDED} AND NOT (${IS_REPEAT}) AND ${isFindingInSegment(filter)} AND ${OF_TEMPLATE})
    ELSE EXISTS (SELECT 1 FROM ${MENDED} AND ${OF_TARGET} AND ${isFindingInSegment(filter)}) END`;

/** The fix list's count of pages and its example, among those of the segment that this SQL names. */
export function fixColumnsIn(segment: string): Record<string, string> {
  // The findings of one group share their template, so one of them answers for all.
  const groups = `SELECT count(*) AS pages, min(f.url_id) AS url_id FROM ${MENDED} AND NOT (${IS_REPEAT})
    AND f.segment = ${segment} GROUP BY f.tally_group`;
  const ofOwnPages = (value: string) => `(SELECT ${value} FROM (${groups}) f WHERE ${OF_TEMPLATE})`;
  const either = (own: string, linking: string) =>
    `CASE WHEN x.target IS NULL THEN ${ofOwnPages(own)} WHEN x.region IS NOT NULL THEN ${ofLinkingPages(linking, TARGET_ID, segment)} END`;
  return {
    pages_affected: `coalesce(nullif(${either('sum(f.pages)', 'count(DISTINCT by_s.url_id)')}, 0), x.pages)`,
    example_url: `coalesce(${either('(SELECT url FROM urls WHERE id = f.url_id)', 'by_s.url')}, x.example_url)`,
  };
}
