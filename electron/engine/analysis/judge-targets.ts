import { type Db, sql } from '../store/sqlite.ts';
import { isFragmentFound } from './fragments.ts';
import type { UrlVerdicts } from './judge-urls.ts';
import { Judgements } from './judgements.ts';
import { type LinkSnapshot, NODE } from './snapshot-types.ts';

/** The ids of the page at the end of a URL's redirects, or null when its fragments cannot be judged. */
function idsBehind(db: Db, { crawlId, redirect, final }: LinkSnapshot, urlId: number): Set<string> | null {
  const location = sql<string | null>(
    db,
    'SELECT o.location FROM crawl_urls c JOIN observations o ON o.id = c.observation_id WHERE c.crawl_id = ? AND c.url_id = ?',
  ).pluck();
  for (let hop = urlId; redirect[hop]; hop = redirect[hop] ?? 0) {
    // A redirect's own fragment replaces the link's.
    if (location.get(crawlId, hop)?.includes('#')) return null;
  }
  const ids = sql<string | null>(
    db,
    `SELECT d.ids FROM crawl_urls c JOIN documents d ON d.id = c.document_id
     WHERE c.crawl_id = ? AND c.url_id = ? AND NOT d.facts ->> 'looksEmpty' AND d.facts ->> 'refresh' IS NULL`,
  )
    .pluck()
    .get(crawlId, final[urlId]);
  return typeof ids === 'string' ? new Set(ids.split('\n')) : null;
}

/** By target id: its URL's verdict, unless it is a form's action or names a fragment that is not there. */
export function judgeTargets(
  db: Db,
  snapshot: LinkSnapshot,
  urls: UrlVerdicts,
  occurrences: Float64Array,
): Judgements {
  const { targetUrl, flags, final } = snapshot;
  const judgements = new Judgements(targetUrl.length);
  targetUrl.forEach((urlId, id) => {
    if (occurrences[id]) judgements.set(id, urls.judgements.get(urlId));
  });
  const special = sql<[id: number, urlId: number, fragment: string, isForm: number]>(
    db,
    `SELECT id, url_id, fragment, is_form FROM targets WHERE fragment != '' OR is_form ORDER BY url_id`,
  ).raw();
  let page: { urlId: number; ids: Set<string> | null } | undefined;
  for (const [id, urlId, fragment, isForm] of special.iterate()) {
    if (!occurrences[id]) continue;
    if (isForm) judgements.set(id, { verdict: 'skipped', reason: 'form' });
    if (judgements.verdict(id) !== 'ok') continue;
    if (page?.urlId !== urlId) page = { urlId, ids: idsBehind(db, snapshot, urlId) };
    const internal = ((flags[final[urlId] ?? 0] ?? 0) & NODE.internal) !== 0;
    if (page.ids && !isFragmentFound(fragment.slice(1), page.ids, internal))
      judgements.set(id, { verdict: 'suspect', reason: 'missing-fragment' });
  }
  return judgements;
}
