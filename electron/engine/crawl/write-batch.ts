import { touchCrawl } from '../store/crawls.ts';
import type { Db } from '../store/sqlite.ts';

const BATCH_SIZE = 200;
const BATCH_MS = 100;

export interface BatchEvents {
  /** Whether the crawl is waiting for what these writes will add to its queue. */
  isUrgent(): boolean;
  committed(): void;
  failed(error: unknown): void;
}

/** Gathers a crawl's writes into transactions. A killed process loses the last batch, whose URLs are still pending. */
export class WriteBatch {
  readonly #commit: (writes: (() => void)[]) => void;
  readonly #events: BatchEvents;
  #writes: (() => void)[] = [];
  #timer: NodeJS.Timeout | undefined;
  #soon: NodeJS.Immediate | undefined;
  #closed = false;

  constructor(db: Db, crawlId: number, events: BatchEvents) {
    this.#events = events;
    this.#commit = db.transaction((writes: (() => void)[]) => {
      for (const write of writes) write();
      touchCrawl(db, crawlId);
    }).immediate;
  }

  get size(): number {
    return this.#writes.length;
  }

  get isFull(): boolean {
    return this.size >= BATCH_SIZE * 2;
  }

  add(write: () => void): void {
    if (this.#closed) return;
    this.#writes.push(write);
    if (this.size >= BATCH_SIZE || this.#events.isUrgent()) this.#soon ??= setImmediate(() => this.flush());
    else this.#timer ??= setTimeout(() => this.flush(), BATCH_MS);
  }

  flush(): void {
    clearTimeout(this.#timer);
    clearImmediate(this.#soon);
    this.#timer = undefined;
    this.#soon = undefined;
    const writes = this.#writes;
    if (writes.length === 0) return;
    try {
      // A write that adds another extends this same array, so both land in one transaction.
      this.#commit(writes);
      this.#writes = [];
      this.#events.committed();
    } catch (error) {
      // Memory is now ahead of the file, so nothing more may be written from it.
      this.#closed = true;
      this.#writes = [];
      this.#events.failed(error);
    }
  }

  close(): void {
    this.flush();
    this.#closed = true;
  }
}
