import { setTimeout as sleep } from 'node:timers/promises';
import { formatDuration } from '../../../shared/config/units.ts';
import type { Config } from '../../../shared/config.ts';
import { SiteloupeError } from '../../../shared/errors.ts';
import type { FailureKind, FailureOutcome } from '../../../shared/outcome.ts';
import { originOf } from './site.ts';

const NETWORK_FAILURES = new Set<FailureKind>([
  'dns',
  'refused',
  'unreachable',
  'timeout',
  'reset',
  'offline',
  'proxy',
  'network-error',
]);
/** These come before the URL is named, so at a server that answers again they were an outage, however short. */
const WHOLE_SERVER = new Set<FailureKind>(['dns', 'refused', 'unreachable']);
const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|$)/;

export interface OutageParts {
  config: Config;
  signal: AbortSignal;
  owns(url: string): boolean;
  /** Whether the origin gives any HTTP answer at all. */
  ping(origin: string): Promise<boolean>;
  changed(): void;
}

/** Tells a dead link from a dead network, by asking whether a server that was answering still does. */
export class OutageWatch {
  /** Set while the crawl waits for the site to come back. */
  waiting: string | null = null;
  readonly #parts: OutageParts;
  readonly #answeredAt = new Map<string, number>();
  readonly #checks = new Map<string, Promise<void>>();
  #endedAt = 0;

  constructor(parts: OutageParts) {
    this.#parts = parts;
  }

  answered(url: string, at = Date.now()): void {
    if (this.#parts.owns(url) && !url.startsWith('file:')) this.#answeredAt.set(originOf(url), at);
  }

  /**
   * Whether an outage or a sleep may have caused this failure, once that is over; the URL then deserves a fresh start.
   * `since` is when it was first asked for, and `lastAskedAt` when last.
   */
  async wasToBlame(
    url: string,
    failure: FailureOutcome,
    since: number,
    lastAskedAt: number,
  ): Promise<boolean> {
    if (!NETWORK_FAILURES.has(failure.kind)) return false;
    const slept = Date.now() - lastAskedAt > this.#parts.config.timeoutMs * 2 + 30_000;
    if (slept) return true;
    const own = this.#answeredAt.has(originOf(url));
    const witness = own
      ? originOf(url)
      : [...this.#answeredAt.keys()].find((origin) => !LOOPBACK.test(origin));
    if (witness && (own || (this.#answeredAt.get(witness) ?? 0) < lastAskedAt)) {
      const check =
        this.#checks.get(witness) ?? this.#waitFor(witness).finally(() => this.#checks.delete(witness));
      this.#checks.set(witness, check);
      await check;
    }
    return this.#endedAt > since || (own && WHOLE_SERVER.has(failure.kind));
  }

  async #waitFor(origin: string): Promise<void> {
    const { config, signal, ping, changed } = this.#parts;
    let waitedMs = 0;
    for (let pauseMs = 250; !(await ping(origin)); pauseMs = Math.min(10_000, pauseMs * 1.5)) {
      if (waitedMs >= config.outageWaitMs) {
        const waited = config.outageWaitMs ? ` for ${formatDuration(config.outageWaitMs)}` : '';
        throw new SiteloupeError(
          'incomplete',
          `${origin} stopped answering${waited}; nothing is lost, so resume the crawl when it is back.`,
        );
      }
      this.waiting = `Waiting for ${origin} or the network to come back`;
      changed();
      await sleep(pauseMs, undefined, { signal });
      waitedMs += pauseMs;
    }
    this.answered(`${origin}/`);
    if (waitedMs === 0) return;
    this.#endedAt = Date.now();
    this.waiting = null;
    changed();
  }
}
