import type { Config } from '../../../shared/config.ts';

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** What the crawl knows of one server's patience. */
export class Host {
  readonly name: string;
  pool: 'site' | 'external';
  active = 0;
  lastAt = Number.NEGATIVE_INFINITY;
  pausedUntil = 0;
  crawlDelayMs = 0;
  /** The gap that it has earned by answering 429 or 503. */
  penaltyMs = 0;
  penalisedAt = 0;
  /** URLs in a row that ended in a 429, or in a time-out before it had ever answered. */
  refusals = 0;
  answered = false;
  /** Why it is no longer asked. */
  givenUp: string | null = null;
  readonly waiters: ((release: () => void) => void)[] = [];

  constructor(name: string, pool: Host['pool']) {
    this.name = name;
    this.pool = pool;
  }
}

export interface Demand {
  /** False while nothing at all may start. */
  isOpen(): boolean;
  /** Offers a turn to a host's queue, which claims it with `take` if it needs a request. */
  offer(host: Host): 'used' | 'blocked' | 'empty';
}

/** Hands out turns to make a request, within the pools' sizes and each host's limit and gap. It knows no URLs. */
export class Scheduler {
  readonly #config: Config;
  readonly #demand: Demand;
  readonly #hosts = new Map<string, Host>();
  readonly #wanting = { site: new Set<Host>(), external: new Set<Host>() };
  readonly #active = { site: 0, external: 0 };
  #timer: NodeJS.Timeout | undefined;
  #pumping = false;

  constructor(config: Config, demand: Demand = { isOpen: () => true, offer: () => 'empty' }) {
    this.#config = config;
    this.#demand = demand;
  }

  host(name: string, pool: Host['pool']): Host {
    const host = this.#hosts.get(name) ?? new Host(name, pool);
    this.#hosts.set(name, host);
    return host;
  }

  /** Notes that a host has queued work; `pump` then offers it turns. */
  want(host: Host): void {
    this.#wanting[host.pool].add(host);
  }

  /** A turn ahead of the host's queue, for a retry or one of the crawl's own requests. Resolves to its release. */
  turn(host: Host, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const abort = () => reject(signal.reason);
      signal.addEventListener('abort', abort, { once: true });
      host.waiters.push((release) => {
        signal.removeEventListener('abort', abort);
        if (signal.aborted) release();
        else resolve(release);
      });
      this.want(host);
      queueMicrotask(() => this.pump());
    });
  }

  take(host: Host): () => void {
    const { pool } = host;
    const startedAt = performance.now();
    host.active++;
    host.lastAt = startedAt;
    this.#active[pool]++;
    return () => {
      host.active--;
      this.#active[pool]--;
      // Counting the gap from the answer keeps it whole at the server, however long connecting took.
      if (host.lastAt === startedAt) host.lastAt = performance.now();
      queueMicrotask(() => this.pump());
    };
  }

  pump(): void {
    if (this.#pumping) return;
    this.#pumping = true;
    try {
      const wakeAt = Math.min(this.#serve('site'), this.#serve('external'));
      clearTimeout(this.#timer);
      if (Number.isFinite(wakeAt))
        this.#timer = setTimeout(
          () => this.pump(),
          Math.min(LONGEST_TIMER_MS, Math.ceil(wakeAt - performance.now())),
        );
    } finally {
      this.#pumping = false;
    }
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#wanting.site.clear();
    this.#wanting.external.clear();
  }

  #hasRoom(pool: Host['pool']): boolean {
    const { concurrency, externalConcurrency, connections } = this.#config;
    if (this.#active.site + this.#active.external >= connections) return false;
    if (pool === 'site') return this.#active.site < concurrency;
    // External checks leave the site its share of the connections.
    return this.#active.external < Math.min(externalConcurrency, Math.max(1, connections - concurrency));
  }

  /** Answers when the earliest host that is only waiting for its gap will be ready. */
  #serve(pool: Host['pool']): number {
    const { delayMs, connectionsPerHost, externalPerHost } = this.#config;
    const wanting = this.#wanting[pool];
    let wakeAt = Number.POSITIVE_INFINITY;
    // A host that was served goes to the back of the set, where this loop meets it again.
    for (const host of wanting) {
      if (!this.#hasRoom(pool) || !this.#demand.isOpen()) break;
      const asked = Math.max(host.crawlDelayMs, host.penaltyMs);
      if (host.active >= (asked > 0 ? 1 : pool === 'site' ? connectionsPerHost : externalPerHost)) continue;
      const readyAt = Math.max(host.pausedUntil, host.lastAt + (host.name ? Math.max(delayMs, asked) : 0));
      if (readyAt > performance.now()) {
        wakeAt = Math.min(wakeAt, readyAt);
        continue;
      }
      const waiter = host.waiters.shift();
      waiter?.(this.take(host));
      const turn = waiter ? 'used' : this.#demand.offer(host);
      if (turn !== 'blocked') wanting.delete(host);
      if (turn === 'used') wanting.add(host);
    }
    return wakeAt;
  }
}
