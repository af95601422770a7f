import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { hasSession } from '../../../shared/config/login.ts';
import type { Config } from '../../../shared/config.ts';
import { type Attempt, isRedirectStatus, type Outcome } from '../../../shared/outcome.ts';
import { withoutFragment } from '../base/site.ts';
import { describeFailure } from '../net/failure.ts';
import type { Client, OpenResponse } from '../net/types.ts';
import type { VisitRequest } from '../visit/types.ts';
import type { CrawlIdentity } from './identity.ts';
import { Login } from './login.ts';
import type { OutageWatch } from './outage.ts';
import { adjustPace, countRefusal, retryWaitMs } from './retry.ts';
import type { Host, Scheduler } from './scheduler.ts';

/** A URL that brings its server down each time must not hold the crawl for ever. */
const MAX_RESTARTS = 5;
const SILENT_SITE_MS = 25_000;

export interface RequestOptions {
  url: string;
  signal: AbortSignal;
  redirectedFrom?: string | null;
  headFirst?: boolean;
  /** Makes one request only, and draws no conclusion about the host's health from its answer. */
  once?: boolean;
  validators?: Record<string, string>;
  /** Releases the slot that the caller has already taken for the first request. */
  releaseSlot?: () => void;
}

export interface RequestResult<Result> {
  result: Result;
  attempts: Attempt[];
  /** The cookies that the last request carried. */
  cookies: string;
  /** The page's time to the first byte, if nothing of the crawl's own can have held it up. */
  aloneMs?: number;
  /** Why the host was given up, when that left an error unconfirmed which might have passed. */
  unsettled?: string;
}

export interface RequesterParts {
  config: Config;
  client: Client;
  identity: CrawlIdentity;
  scheduler: Scheduler;
  hostFor(url: string): Host;
  onSlowed?(host: Host): void;
  outages?: OutageWatch;
}

/** Makes each request in a slot of the scheduler and with the crawl's identity, and retries it when that may help. */
export class Requester {
  readonly #parts: RequesterParts;
  readonly #login: Login | null;
  /** The visits that have their whole answer, and wait for it to be parsed. */
  readonly #arrived = new Set<Promise<unknown>>();

  constructor(parts: RequesterParts) {
    this.#parts = parts;
    this.#login = hasSession(parts.config) ? new Login(parts.config, parts.client, parts.identity) : null;
  }

  /** Resolves once every answer that has arrived is parsed, and its caller has had its turn. */
  async parsed(): Promise<void> {
    await Promise.allSettled(this.#arrived);
    await setImmediate();
  }

  async ask<Result extends { outcome: Outcome }>(
    { url, signal, redirectedFrom, headFirst, once, validators, releaseSlot }: RequestOptions,
    /** Calling `answered` releases the slot before the result is ready. */
    send: (request: Omit<VisitRequest, 'read'>, answered: (outcome: Outcome) => void) => Promise<Result>,
  ): Promise<RequestResult<Result>> {
    const { config, identity, scheduler, hostFor, onSlowed, outages } = this.#parts;
    const host = hostFor(url);
    const attempts: Attempt[] = [];
    let method: VisitRequest['method'] = headFirst ? 'HEAD' : 'GET';
    let since = Date.now();
    const login = this.#login;
    if (login)
      await login.ready(signal).catch((error: unknown) => {
        releaseSlot?.();
        throw error;
      });
    for (let retries = 0, restarts = 0, logins = 0; ; ) {
      const release =
        (attempts.length + logins === 0 && releaseSlot) || (await scheduler.waitForSlot(host, signal));
      const [at, askedAt] = [Date.now(), performance.now()];
      const cookies = identity.cookiesFor(url);
      const endTiming = host.load.time(host.active);
      let aloneMs: number | undefined;
      let held = true;
      const endRequest = (outcome?: Outcome) => {
        if (!held) return;
        held = false;
        release();
        if (!outcome) return;
        aloneMs = endTiming(outcome);
        identity.remember(url, outcome);
        if (!once && adjustPace(host, outcome, askedAt, config)) onSlowed?.(host);
      };
      let result: Result | undefined;
      let sent: Promise<Result> | undefined;
      try {
        const headers = { ...identity.headersFor(url, redirectedFrom), ...validators };
        sent = send({ url, method, headers }, (outcome) => {
          if (sent) this.#arrived.add(sent);
          endRequest(outcome);
        });
        result = await sent;
      } finally {
        if (sent) this.#arrived.delete(sent);
        endRequest(result?.outcome);
      }
      const { outcome } = result;
      if (login?.isWall(url, outcome)) {
        // The second turn is for a session that was lost again at once.
        if (logins++ < 2 && (await login.renew(at, signal))) continue;
      } else if (logins > 0) login?.opened(url);
      if (once || outcome.type === 'skipped') return { result, attempts, cookies, aloneMs };
      const unconfirmed = method === 'HEAD' && (outcome.type === 'failure' || outcome.status >= 400);
      // Each retry of a site that has never answered would keep the user waiting for a whole time-out more.
      const isSilentSite =
        outcome.type === 'failure' &&
        outcome.kind === 'timeout' &&
        host.pool === 'site' &&
        !host.answered &&
        Date.now() - since >= SILENT_SITE_MS;
      const waitMs = unconfirmed ? 0 : isSilentSite ? null : retryWaitMs(outcome, retries++, config);
      if (outcome.type === 'response') outages?.answered(url, at, outcome);
      if (
        waitMs === null &&
        (outcome.type === 'failure' || !host.givenUp) &&
        (await outages?.wasToBlame(url, outcome, since, at)) &&
        restarts++ < MAX_RESTARTS
      ) {
        [since, retries] = [Date.now(), 0];
      } else if (waitMs === null || host.givenUp) {
        const status = outcome.type === 'response' ? outcome.status : null;
        const mayPass = status === 503 || unconfirmed || (waitMs !== null && status !== null);
        const unsettled = (mayPass && status !== 429 && host.givenUp) || undefined;
        countRefusal(host, outcome);
        return { result, attempts, cookies, aloneMs, unsettled };
      }
      attempts.push({ at, method, result: outcome.type === 'failure' ? outcome.kind : outcome.status });
      method = 'GET';
      await sleep(waitMs ?? 0, undefined, { signal });
    }
  }

  /**
   * Fetches a robots.txt or a sitemap. It follows redirects while `follow` agrees, and lets `read` stream a 2xx body.
   * `value` is undefined when no such body came.
   */
  async fetch<Value>(
    first: string,
    signal: AbortSignal,
    read: (response: OpenResponse, url: string) => Promise<Value>,
    follow: (url: string) => boolean = () => true,
  ): Promise<{ url: string; outcome: Outcome; value?: Value }> {
    const { config, client } = this.#parts;
    let redirectedFrom: string | null = null;
    for (let url = first, hops = 0; ; hops++) {
      const { result } = await this.ask<{ outcome: Outcome; value?: Value }>(
        { url, signal, redirectedFrom },
        async (request) => {
          const opened = await client.open(request, signal);
          if (opened.type !== 'open') return { outcome: opened };
          const { outcome } = opened;
          if (outcome.status >= 300) return opened.discard().then(() => ({ outcome }));
          try {
            return { outcome, value: await read(opened, url) };
          } catch (error) {
            signal.throwIfAborted();
            return { outcome: describeFailure(error) };
          }
        },
      );
      const next = nextHop(url, result.outcome);
      if (!next || hops >= config.maxRedirects || !follow(next)) return { url, ...result };
      [redirectedFrom, url] = [url, next];
    }
  }
}

/** Returns the URL that an outcome redirects to, if that may be requested: the web never leads to a local file. */
export function nextHop(url: string, outcome: Outcome): string | null {
  if (outcome.type !== 'response' || !isRedirectStatus(outcome.status) || !outcome.location) return null;
  const allowed = url.startsWith('file:') ? /^(https?|file):/ : /^https?:/;
  return allowed.test(outcome.location) && URL.canParse(outcome.location)
    ? withoutFragment(outcome.location)
    : null;
}
