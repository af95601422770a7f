import { z } from 'zod';
import type { PageSearch, PageSearchResult } from '../../../../shared/api/search.ts';
import { pageSearchSchema } from '../../../../shared/api/search.ts';
import { quotePattern } from '../../../../shared/rules/matchers.ts';
import type { Job } from '../../base/job.ts';
import { collapseSpace } from '../../extract/text.ts';
import { visibleText } from '../../extract/visible-text.ts';
import { storedText } from '../../store/bodies.ts';
import { READ_PAGES } from '../../store/extracted-values.ts';
import { readMeta, writeMeta } from '../../store/project-meta.ts';
import type { Db } from '../../store/sqlite.ts';
import { sql } from '../../store/sqlite.ts';

const LATEST = 'page-search';
/** Little stands before the match, so that a narrow column still shows it. */
const [BEFORE, AFTER] = [15, 100];

/** Matches the text in any case, whatever white space stands between its words. */
const finderOf = (text: string) => new RegExp(text.split(/\s+/).map(quotePattern).join('\\s+'), 'giu');

function excerptOf(text: string, { index, 0: match }: RegExpExecArray): string {
  const [start, end] = [Math.max(0, index - BEFORE), index + match.length + AFTER];
  const excerpt = collapseSpace(text.slice(start, end)).replace(/\p{Surrogate}/gu, '');
  return `${start > 0 ? '…' : ''}${excerpt}${end < text.length ? '…' : ''}`;
}

/** Reads every stored page of a crawl, and keeps those that have the text. A cancelled search changes nothing. */
export function searchPages(db: Db, crawlId: number, search: PageSearch, job?: Job): PageSearchResult {
  const pages = sql<[urlId: number, documentId: number]>(
    db,
    `SELECT url_id, document_id FROM crawl_urls u WHERE crawl_id = ? AND ${READ_PAGES} ORDER BY document_id`,
  )
    .raw()
    .all(crawlId);
  const finder = finderOf(search.text);
  const found: [urlId: number, matches: number, excerpt: string][] = [];
  for (const [index, [urlId, documentId]] of pages.entries()) {
    job?.progress(index, pages.length);
    const source = storedText(db, documentId) ?? '';
    const text = search.within === 'source' ? source : visibleText(source);
    const matches = [...text.matchAll(finder)];
    if (matches[0]) found.push([urlId, matches.length, excerptOf(text, matches[0])]);
  }
  const result = { ...search, crawlId, searched: pages.length, found: found.length };
  db.transaction(() => {
    db.exec('DELETE FROM search_matches');
    const insert = sql(db, 'INSERT INTO search_matches VALUES (?, ?, ?, ?)');
    for (const row of found) insert.run(crawlId, ...row);
    writeMeta(db, LATEST, result);
  }).immediate();
  return result;
}

const storedResult = pageSearchSchema.extend({ crawlId: z.int(), searched: z.int(), found: z.int() });

export function latestSearch(db: Db, crawlId: number): PageSearchResult | null {
  const latest = storedResult.safeParse(readMeta(db, LATEST)).data;
  return latest?.crawlId === crawlId ? latest : null;
}
