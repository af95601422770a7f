import type { Config } from '../../../../shared/config.ts';
import type { CrawlInfo, CrawlState, CrawlSummary } from '../../../../shared/crawl.ts';
import { SiteloupeError } from '../../../../shared/errors.ts';
import type { Rpc } from '../../base/threads/rpc.ts';
import { confirmSlowness } from '../../crawl/confirm-slowness.ts';
import { Crawler, type CrawlerParts } from '../../crawl/crawler.ts';
import { flagMissingBasePaths } from '../../crawl/folder/missing-base-path.ts';
import { prepareExisting, prepareNew } from '../../crawl/prepare.ts';
import { recheck } from '../../crawl/recheck.ts';
import { runCrawl } from '../../crawl/run-crawl.ts';
import { createClient } from '../../net/client.ts';
import type { VisitSettings } from '../../net/visit-settings.ts';
import { visitSettings } from '../../net/visit-settings.ts';
import {
  crawlInfo,
  createCrawl,
  markInterrupted,
  setCrawlConfig,
  setCrawlNotices,
  setCrawlState,
} from '../../store/crawls.ts';
import { explainStoreError, openDatabase } from '../../store/database.ts';
import { storeListRows } from '../../store/list-rows.ts';
import { lockProject } from '../../store/lock.ts';
import { readMeta, saveProjectSettings } from '../../store/project-meta.ts';
import type { Db } from '../../store/sqlite.ts';
import { crawlSummary } from '../../store/summary.ts';
import { remember } from '../../store/trust/grants.ts';
import { permissionsOf } from '../../store/trust/permissions.ts';
import { createVisitor } from '../../visit/create-visitor.ts';
import type { Visitor } from '../../visit/types.ts';
import { LiveAnalysis } from './live-analysis.ts';
import { ProgressReporter } from './progress-reporter.ts';
import { CONTROL, type CrawlHost, type CrawlOrder } from './protocol.ts';

type SessionParts = Pick<CrawlerParts, 'db' | 'crawl' | 'config' | 'client' | 'visitor'>;

const STOPPED = new SiteloupeError('cancelled', 'The crawl was stopped.');

/** A session is one run of a crawl in its thread, from opening the project file to closing it. */
export class Session {
  readonly #order: CrawlOrder;
  readonly #host: Rpc<CrawlHost>;
  /** These functions are called in reverse order when the run ends, however it ends. */
  readonly #cleanups: (() => unknown)[] = [];
  #crawler: Crawler | null = null;
  #live: LiveAnalysis | null = null;
  #laterRules: Config | null = null;

  constructor(order: CrawlOrder, host: Rpc<CrawlHost>) {
    this.#order = order;
    this.#host = host;
  }

  get #state(): CrawlState {
    return Atomics.load(this.#order.control, 0) === CONTROL.pause ? 'paused' : 'running';
  }

  async run(): Promise<CrawlSummary> {
    try {
      return await this.#run();
    } catch (error) {
      throw explainStoreError(error, this.#order.file);
    } finally {
      for (const cleanup of this.#cleanups.reverse()) await cleanup();
    }
  }

  #open(create: boolean): Db {
    const { file, task } = this.#order;
    const db = openDatabase(file, { create });
    this.#cleanups.push(() => db.close());
    if (task.type === 'recheck' && task.shared) return db;
    this.#cleanups.push(lockProject(file));
    markInterrupted(db);
    return db;
  }

  async #connect(starts: string[], config: Config) {
    const settings: VisitSettings = visitSettings(starts, config);
    const client = createClient(settings);
    this.#cleanups.push(() => client.close());
    let visitor: Visitor;
    if (config.redis && this.#order.wants.visitor) {
      throw new SiteloupeError(
        'input',
        'With --redis the visits run on the workers, so give --hooks to each worker, not to the crawl.',
      );
    }
    if (config.redis) {
      const { createRemoteVisitor } = await import('../../visit/remote/remote-visitor.ts');
      visitor = await createRemoteVisitor(config.redis, settings);
    } else if (this.#order.wants.visitor) {
      await this.#host.call('openVisitor', settings);
      visitor = { visit: (request) => this.#host.call('visit', request), close: async () => {} };
    } else visitor = await createVisitor(settings, client);
    // The visitor is closed before the analysis, which needs its memory, and again with the other cleanups.
    let closing: Promise<void> | undefined;
    const close = () => {
      closing ??= visitor.close();
      return closing;
    };
    this.#cleanups.push(close);
    return {
      client,
      config,
      visitor: { visit: visitor.visit.bind(visitor), workers: visitor.workers?.bind(visitor), close },
    };
  }

  /** Checks the task and opens the network first, so that a refused task leaves the file unchanged. */
  async #begin(): Promise<SessionParts> {
    const { task, plan } = this.#order;
    if (task.type === 'new') {
      const { starts, requested, stored, config, notices } = await prepareNew(task);
      const network = await this.#connect(starts, config);
      const db = this.#open(true);
      remember(db.name, permissionsOf(stored, starts));
      // A window saves the settings itself, and one run's flags must not wipe the rules that were made there.
      if (!this.#order.live && readMeta(db, 'settings') === undefined)
        saveProjectSettings(db, { ...stored, siteUrl: task.config.siteUrl });
      const plans = plan && (await import('../../features/migration/plan-store.ts'));
      // The plan and its crawl are stored together, so that a resume after a kill finds both.
      const create = db.transaction(() => {
        const crawlId = createCrawl(db, task.list ? 'list' : 'crawl', starts, stored);
        setCrawlNotices(db, crawlId, notices);
        if (plan) plans?.storePlan(db, crawlId, plan);
        else if (task.list) storeListRows(db, crawlId, task.starts, requested);
        return crawlInfo(db, crawlId);
      });
      return { db, crawl: create.immediate(), ...network };
    }
    const db = this.#open(false);
    const { crawl, stored, config } = prepareExisting(db, task);
    const network = await this.#connect(crawl.starts, config);
    if (task.type === 'resume') {
      if (crawl.site.length === 0) crawl.notices = [];
      setCrawlNotices(db, crawl.id, crawl.notices);
      remember(db.name, permissionsOf(stored, crawl.starts));
      setCrawlConfig(db, crawl.id, stored);
      setCrawlState(db, crawl.id, 'running');
    }
    // A new verification is interrupted whenever no run is at work on it, until `verify.ts` declares it finished.
    if (crawl.kind === 'verify' && crawl.state === 'interrupted') setCrawlState(db, crawl.id, 'running');
    return { db, crawl, ...network };
  }

  async #run(): Promise<CrawlSummary> {
    const { task, analyse } = this.#order;
    const parts = await this.#begin();
    const { db, crawl } = parts;
    this.#host.notify('started', crawl.id);
    const analysis = analyse ? import('../analyse.ts') : null;
    const recordFixes =
      analyse &&
      task.type === 'recheck' &&
      (await import('../../features/history/in-place-fixes.ts')).watchForFixes(db, crawl.id);
    const failure = await this.#fetch(parts);
    const stopped = failure === STOPPED;
    const setState = (state: CrawlState) => task.type === 'recheck' || setCrawlState(db, crawl.id, state);
    const noStart = !failure && task.type !== 'recheck' ? noStartAnswered(db, crawlInfo(db, crawl.id)) : null;
    try {
      setState('analysing');
      (await analysis)?.finishAnalysis(db, crawl.id);
      if (recordFixes) recordFixes();
      setState(noStart ? 'failed' : failure ? 'stopped' : 'finished');
    } catch (error) {
      throw failure && !stopped ? failure : error;
    }
    if (noStart || (failure && !stopped)) throw noStart ?? failure;
    return crawlSummary(db, crawl.id);
  }

  /** Answers why the fetching ended early, if it did. */
  async #fetch(parts: SessionParts): Promise<unknown> {
    const { task, wants, control, live, file } = this.#order;
    const reporter = new ProgressReporter(this.#host, wants);
    const crawler: Crawler = new Crawler({
      ...parts,
      task,
      usesCache: !wants.visitor && (task.type !== 'new' || parts.crawl.id > 1),
      isPaced: wants.pages,
      acceptUrl: wants.acceptUrl ? (url) => this.#host.call('acceptUrl', url) : null,
      isHeld: () => Atomics.load(control, 0) !== CONTROL.run || reporter.isAhead(parts.config.concurrency),
      recorded: (fetched, document) => reporter.recorded(fetched, document),
      committed: () => {
        reporter.committed(crawler);
        this.#live?.changed();
      },
      noticed: (notice) => this.#host.notify('notice', notice),
    });
    this.#crawler = crawler;
    if (live && task.type !== 'recheck')
      this.#live = new LiveAnalysis(file, parts.crawl.id, () => this.#host.notify('stored', null));
    reporter.watch(crawler, () => this.#state);
    this.controlChanged();
    if (this.#laterRules) crawler.updateRules(this.#laterRules);
    try {
      const since = task.type === 'recheck' ? Date.now() : 0;
      await runCrawl(crawler, task);
      await flagMissingBasePaths(crawler);
      if (this.#order.analyse) await confirmSlowness(crawler, parts.client, since);
    } catch (error) {
      crawler.abort(error);
    }
    // Otherwise a resumed crawl would ask again for pages that the site has already sent.
    if (crawler.signal.reason === STOPPED) await crawler.requester.parsed();
    crawler.close();
    reporter.stop();
    reporter.tick(crawler, 'analysing');
    this.#crawler = null;
    await Promise.all([this.#live?.end(), parts.visitor.close()]);
    return crawler.signal.reason;
  }

  controlChanged(): void {
    const crawler = this.#crawler;
    if (!crawler) return;
    if (Atomics.load(this.#order.control, 0) >= CONTROL.stop) crawler.abort(STOPPED);
    else if (this.#order.task.type !== 'recheck')
      crawler.writes.add(() => setCrawlState(crawler.db, crawler.crawl.id, this.#state));
    crawler.wake();
  }

  updateRules(config: Config): void {
    if (this.#crawler) this.#crawler.updateRules(config);
    else this.#laterRules = config;
  }

  async recheck(urls: string[]): Promise<void> {
    if (!this.#crawler || this.#state === 'paused') {
      throw new SiteloupeError(
        'input',
        'Nothing can be re-checked while the crawl is paused, starting or ending; try again once it runs or has ended.',
      );
    }
    await recheck(this.#crawler, urls);
    await this.#live?.now();
  }
}

/** A crawl fails when nothing answered at all, unless it is a list or robots.txt forbade every request. */
function noStartAnswered(db: Db, { id, isList, notices }: CrawlInfo): SiteloupeError | null {
  const any = (condition: string, table = 'crawl_urls') =>
    db.prepare(`SELECT 1 FROM ${table} WHERE crawl_id = ? AND ${condition}`).get(id);
  if (
    isList ||
    any(`outcome = 'response' AND redirect_url_id IS NULL`) ||
    any(`state = 'read'`, 'crawl_sitemaps')
  )
    return null;
  if (!any(`(outcome = 'failure' OR outcome_reason IN ('robots-unavailable', 'host-given-up'))`)) return null;
  const notice = notices.find(({ code }) => code === 'start-failed' || code === 'robots-unavailable');
  const failed = db
    .prepare<[number], string>(
      `SELECT url || ': ' || outcome_detail FROM crawl_urls WHERE crawl_id = ? AND outcome = 'failure'`,
    )
    .pluck()
    .get(id);
  return new SiteloupeError('incomplete', notice?.message ?? `No answer came from ${failed}`);
}
