import { isRedirectStatus, isSuccess, type Outcome } from '../../../shared/outcome.ts';
import { rendersPages } from '../../../shared/rendered.ts';
import type { FrontierRow } from '../store/crawl-urls.ts';
import { setCrawlSite } from '../store/crawls.ts';
import { UNLINKED } from './admission.ts';
import type { Crawler } from './crawler.ts';
import type { Entry } from './entry.ts';
import type { Fetched } from './fetch-entry.ts';
import { unlinkedPages } from './folder-pages.ts';
import { NEEDS_JAVASCRIPT, startNotice } from './notices.ts';
import { hostOf, originOf, Site, withoutFragment } from './site.ts';
import { Sitemaps } from './sitemaps.ts';
import { looksLikeSitemap } from './starts.ts';
import type { CrawlTask } from './types.ts';

/** Reads back what earlier runs did. */
function load(crawler: Crawler, resuming: boolean): void {
  const { frontier, recorder, outages } = crawler;
  const redirects: [Entry, number][] = [];
  frontier.load((entry, row: FrontierRow) => {
    if (row.redirectUrlId !== null) redirects.push([entry, row.redirectUrlId]);
    if (row.crawled && row.html) recorder.pages.add(entry.id);
    if (entry.state === 'done' && (row.status ?? 400) >= 400) recorder.errors.add(entry.id);
    // So that resuming without a network waits for it.
    if (resuming && row.status !== null && row.role === 'start') outages.answered(entry.url, 0);
  });
  const wanted = new Set(redirects.map(([, id]) => id));
  const targets = new Map<number, Entry>();
  for (const entry of frontier.entries()) if (wanted.has(entry.id)) targets.set(entry.id, entry);
  for (const [entry, id] of redirects) {
    const target = targets.get(id);
    if (!target) continue;
    recorder.redirects.set(entry, { target, cookies: '', rounds: 0 });
    target.arrival ??= {
      first: entry.arrival?.first ?? entry.url,
      from: entry.url,
      hops: (entry.arrival?.hops ?? 0) + 1,
    };
  }
}

function endOfChain(crawler: Crawler, start: Entry): Entry {
  const seen = new Set<Entry>();
  let entry = start;
  for (
    let next: Entry | undefined = start;
    next && !seen.has(next);
    next = crawler.recorder.redirects.get(next)?.target
  ) {
    entry = next;
    seen.add(next);
  }
  return entry;
}

/** Fetches the starts and their redirects, holding their pages back until it is known what is internal. */
async function findSite(crawler: Crawler, starts: string[]): Promise<void> {
  const { db, crawl, frontier, writes, notices, recorder } = crawler;
  const held = new Map<Entry, Fetched>();
  const outcomes = new Map<Entry, Outcome>();
  crawler.intercept = (fetched) => {
    const { entry, outcome } = fetched;
    outcomes.set(entry, outcome);
    const holds =
      (outcome.type === 'response' && !isRedirectStatus(outcome.status) && fetched.content !== null) ||
      fetched.document !== null;
    if (holds) held.set(entry, fetched);
    return holds;
  };
  writes.add(() => {
    for (const entry of [...frontier.entries()])
      if (entry.role === 'start' && entry.state !== 'queued') crawler.askAgain(entry);
    crawler.endRecheck();
    for (const url of starts) frontier.want(frontier.intern(url), 'start', 0);
  });
  await crawler.idle();
  crawler.intercept = null;

  const ends = new Map(starts.map((url) => [url, endOfChain(crawler, frontier.intern(url))]));
  const reached = (end: Entry) => end.state !== 'skipped' || /^robots/.test(reasonOf(outcomes.get(end)));
  const siteUrls = crawl.starts.map((url) => {
    const end = ends.get(url);
    return end && reached(end) ? end.url : url;
  });
  crawl.site = [...new Set(siteUrls)];
  const site = new Site(crawl.site, crawler.config);
  crawler.setSite(site);

  for (const [url, end] of ends) {
    const outcome = outcomes.get(end) ?? outcomes.get(frontier.intern(url));
    if (outcome) notices.add(startNotice(outcomes.has(end) ? end.url : url, outcome));
    if (held.get(end)?.content?.facts?.looksEmpty && !rendersPages(crawler.config))
      notices.add(NEEDS_JAVASCRIPT);
    if (reached(end) && !new Site([url], crawler.config).owns(end.url)) {
      notices.add({
        code: 'site-moved',
        message: `${url} redirects to ${end.url}, so ${originOf(end.url)} is crawled as the site.`,
      });
    }
  }
  writes.add(() => {
    // While no start has answered there is no site yet, and a resumed crawl looks for it again.
    if (starts.length < crawl.starts.length || [...outcomes.values()].some(({ type }) => type === 'response'))
      setCrawlSite(db, crawl.id, crawl.site);
    for (const entry of [...frontier.entries()]) {
      if (entry.state === 'unseen' || entry.internal === site.isInternal(entry.url)) continue;
      entry.internal = !entry.internal;
      crawler.rows.setStanding(entry);
    }
    for (const fetched of held.values()) recorder.record(fetched);
  });
  writes.flush();
}

const reasonOf = (outcome: Outcome | undefined) => (outcome?.type === 'skipped' ? outcome.reason : '');

/** Starts that turned out to be feeds or sitemaps, whatever their names. */
function xmlStarts({ db, crawl }: Crawler): string[] {
  return db
    .prepare<[number], { url: string; status: number }>(
      `SELECT url, status_code AS status FROM crawl_urls WHERE crawl_id = ? AND role = 'start'
       AND content_type IN ('application/xml', 'text/xml', 'application/rss+xml', 'application/atom+xml')`,
    )
    .all(crawl.id)
    .filter(({ status }) => isSuccess(status))
    .map(({ url }) => url);
}

async function crawlSite(crawler: Crawler, task: CrawlTask): Promise<void> {
  const { db, crawl, frontier, writes, origins } = crawler;
  const list = crawl.kind === 'list';
  const sitemapStarts = list ? [] : crawl.starts.filter(looksLikeSitemap);
  const pageStarts = list ? crawl.starts : crawl.starts.filter((url) => !looksLikeSitemap(url));
  if (list && crawl.site.length === 0) {
    crawl.site = [...new Set(crawl.starts.map((url) => (hostOf(url) ? `${originOf(url)}/` : url)))];
    setCrawlSite(db, crawl.id, crawl.site);
  }
  const known = crawl.site.length > 0;
  if (known) crawler.setSite(new Site(crawl.site, crawler.config));
  if (task.type === 'resume') load(crawler, true);
  if (!known) await findSite(crawler, pageStarts);
  else {
    writes.add(() => {
      for (const entry of [...frontier.entries()])
        if (entry.state === 'parked' || entry.state === 'skipped') frontier.reconsider(entry);
      for (const url of pageStarts) frontier.want(frontier.intern(url), 'start', 0);
    });
    for (const entry of frontier.entries())
      if (crawler.recorder.pages.has(entry.id)) origins.probeFor(entry.url);
  }
  if (!list) {
    const site = new Site(crawl.site, crawler.config);
    crawler.setSite(site);
    const given = [...sitemapStarts, ...xmlStarts(crawler)];
    new Sitemaps(crawler, origins, site, given.length >= crawl.starts.length).start(given);
  }
  await crawler.idle();

  for (const folder of list
    ? []
    : crawl.starts.filter((url) => url.startsWith('file:') && url.endsWith('/'))) {
    const pages = unlinkedPages(folder, (url) => (frontier.find(url)?.state ?? 'unseen') !== 'unseen');
    writes.add(() => {
      for (const url of pages) frontier.want(frontier.intern(url), 'listed', UNLINKED);
    });
    await crawler.idle();
  }
  if (frontier.counts.queued > 0)
    writes.add(() => crawler.rows.capPending(`The page limit is ${crawler.config.maxPages}.`));
}

/** Resolves once these URLs, and where they redirect to, have been asked again and stored. */
export async function recheck(crawler: Crawler, urls: string[]): Promise<void> {
  const { frontier, writes, crawl } = crawler;
  writes.add(() => {
    for (const url of urls) {
      const isStart = crawl.kind === 'list' || crawl.starts.includes(url);
      const entry = frontier.find(url) ?? frontier.intern(withoutFragment(url));
      if (entry.state === 'unseen') frontier.want(entry, isStart ? 'start' : 'page', isStart ? 0 : UNLINKED);
      crawler.askAgain(entry);
    }
  });
  writes.flush();
  await crawler.until(() => !crawler.isRechecking || crawler.isIdle);
  crawler.endRecheck();
}

/** Does the task's fetching. Rejects with the reason if the crawler is aborted. */
export async function runCrawl(crawler: Crawler, task: CrawlTask): Promise<void> {
  if (task.type !== 'recheck') return crawlSite(crawler, task);
  const { crawl, config } = crawler;
  const known = crawl.site.length > 0;
  if (known) crawler.setSite(new Site(crawl.site, config));
  load(crawler, false);
  if (!known) await findSite(crawler, crawl.starts);
  await recheck(crawler, known ? task.urls : task.urls.filter((url) => !crawl.starts.includes(url)));
  await crawler.idle();
}
