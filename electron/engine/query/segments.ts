import { SiteloupeError } from '../../../shared/errors.ts';
import type { Filter, View } from '../../../shared/table.ts';
import { type Column, type Sql, text } from './definition.ts';
import { compose } from './sql.ts';

export const segmentColumn = (row: string): Column =>
  text('segment', 'Segment', `${row}.segment`, 'The group of URLs that it belongs to.', { hidden: true });

/** Joins the pages `by_s` that link the URL with this id. `only` may narrow its targets `by_t`. No report uses these aliases. */
export const linkingPages = (urlId: string, only = '1') =>
  `crawl_targets by_t INDEXED BY crawl_targets_by_url
   CROSS JOIN crawl_inlinks by_i ON by_i.crawl_id = @crawl AND by_i.target_id = by_t.target_id
   CROSS JOIN json_each(by_i.link_ids) by_j CROSS JOIN links by_l ON by_l.id = by_j.value
   CROSS JOIN document_blocks by_b ON by_b.block_id = by_l.block_id
   CROSS JOIN crawl_urls by_s INDEXED BY crawl_urls_by_document
     ON by_s.crawl_id = @crawl AND by_s.crawled = 1 AND by_s.document_id = by_b.document_id
   WHERE by_t.crawl_id = @crawl AND by_t.url_id = ${urlId} AND ${only} AND step(by_s.url_id)`;

function nameIn({ operator, value }: Filter): Sql {
  if (operator === 'is' && typeof value === 'string') return { text: '?', params: [value] };
  throw new SiteloupeError('input', 'The filter on segment takes only "is" and one name.');
}

/** A report's `segment` filter that passes the rows whose own URL, with this id, is in the segment. */
export const isInSegment = (urlId: string) => (filter: Filter) =>
  compose`EXISTS (SELECT 1 FROM crawl_urls own WHERE own.crawl_id = @crawl AND own.url_id = ${urlId}
    AND step(own.url_id) AND own.segment = ${nameIn(filter)})`;

/** A report's `segment` filter that passes the rows whose URL, with this id, is linked from a page of the segment. */
export const isLinkedFromSegment =
  (urlId: string, only = '1') =>
  (filter: Filter) =>
    compose`EXISTS (SELECT 1 FROM ${linkingPages(urlId, only)} AND by_s.segment = ${nameIn(filter)})`;

/** A report's `segment` filter for rows that have only an address, which is a page's or a link's. */
export function concernsSegment(url: string) {
  const urlId = `(SELECT id FROM urls known WHERE known.url = ${url})`;
  const isPage = `EXISTS (SELECT 1 FROM crawl_urls WHERE crawl_id = @crawl AND url_id = ${urlId} AND crawled)`;
  return (filter: Filter) =>
    compose`(${isInSegment(urlId)(filter)} OR (NOT ${isPage} AND ${isLinkedFromSegment(urlId)(filter)}))`;
}

/** The name of the segment that a view is narrowed to as SQL, for a column's SQL, which takes no parameters. */
export function chosenSegmentSql({ segment }: View): string | null {
  return segment ? `CAST(x'${Buffer.from(segment).toString('hex')}' AS TEXT)` : null;
}

/** SQL for a value of the pages `by_s` of a segment that link the URL with this id. */
export const ofLinkingPages = (value: string, urlId: string, segment: string, only = '1') =>
  `(SELECT ${value} FROM ${linkingPages(urlId, only)} AND by_s.segment = ${segment})`;

/** Whether the finding `f` is mended on the pages that link its URL. Format 1 does not say, so there any may be. */
export const IS_OF_LINKS = "coalesce(f.tally, 'linked') = 'linked'";

/** A finding belongs to the segment of its URL, and a link's finding also to those of the pages that have the link. */
export const isFindingInSegment = (filter: Filter) =>
  compose`(f.segment IS ${nameIn(filter)} OR (${IS_OF_LINKS} AND ${isLinkedFromSegment('f.url_id')(filter)}))`;
