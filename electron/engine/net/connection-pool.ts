import { Connection } from './connection.ts';
import type { Dialer } from './dialer.ts';

interface Waiter {
  url: URL;
  take(connection: Connection): void;
}

/** Lends connections. The limits count idle ones too: the longest idle gives way to another origin. */
export class ConnectionPool {
  readonly #dialer: Dialer;
  readonly #limits: { total: number; perHost: number };
  readonly #all = new Set<Connection>();
  readonly #perHost = new Map<string, number>();
  readonly #waiters = new Set<Waiter>();
  /** Longest idle first. */
  #idle: Connection[] = [];

  constructor(dialer: Dialer, limits: { total: number; perHost: number }) {
    this.#dialer = dialer;
    this.#limits = limits;
  }

  async acquire(url: URL, signal: AbortSignal): Promise<Connection> {
    signal.throwIfAborted();
    return (
      this.#lend(url) ??
      new Promise((resolve, reject) => {
        const leave = () => {
          this.#waiters.delete(waiter);
          reject(signal.reason);
        };
        const waiter: Waiter = {
          url,
          take(connection) {
            signal.removeEventListener('abort', leave);
            resolve(connection);
          },
        };
        signal.addEventListener('abort', leave, { once: true });
        this.#waiters.add(waiter);
      })
    );
  }

  release(connection: Connection, reusable: boolean): void {
    if (!this.#all.has(connection)) return;
    if (reusable) this.#idle.push(connection);
    else this.#remove(connection);
    for (const waiter of this.#waiters) {
      const lent = this.#lend(waiter.url);
      if (!lent) continue;
      this.#waiters.delete(waiter);
      waiter.take(lent);
      return;
    }
  }

  /** Trades a lent connection for a new one, which keeps its place under the limits. */
  renew(connection: Connection, url: URL): Connection {
    this.#remove(connection);
    return this.#add(url);
  }

  close(): void {
    this.#waiters.clear();
    for (const connection of this.#all) this.#remove(connection);
  }

  #lend(url: URL): Connection | undefined {
    const { origin, host } = url;
    const ready = this.#idle.findLastIndex((idle) => idle.origin === origin);
    if (ready >= 0) return this.#idle.splice(ready, 1)[0];
    const hostIsFull = (this.#perHost.get(host) ?? 0) >= this.#limits.perHost;
    if (!hostIsFull && this.#all.size < this.#limits.total) return this.#add(url);
    const spare = this.#idle.find((idle) => !hostIsFull || idle.host === host);
    return spare && this.renew(spare, url);
  }

  #add(url: URL): Connection {
    const connection = new Connection(url, this.#dialer);
    this.#all.add(connection);
    this.#perHost.set(url.host, (this.#perHost.get(url.host) ?? 0) + 1);
    return connection;
  }

  #remove(connection: Connection): void {
    if (!this.#all.delete(connection)) return;
    this.#idle = this.#idle.filter((idle) => idle !== connection);
    const left = (this.#perHost.get(connection.host) ?? 1) - 1;
    if (left > 0) this.#perHost.set(connection.host, left);
    else this.#perHost.delete(connection.host);
    connection.destroy();
  }
}
