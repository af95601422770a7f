import type { Readable } from 'node:stream';
import { failureError } from './failure.ts';
import type { ResponseHead } from './response-head.ts';

/** Unread bytes at which the socket stops being read. */
const HIGH_WATER_BYTES = 1024 * 1024;

/** One request on the wire: its connection pushes the answer in, and the reader pulls it out. */
export class Exchange {
  /** Bytes of the body so far, before decompression. */
  received = 0;
  /** From sending the request to its headers. Connecting is left out, as part of that is our own work. */
  responseMs = 0;
  #sentAt = 0;
  /** Whether the answer has ended, well or badly. */
  settled = false;
  #head: ResponseHead | undefined;
  #error: { reason: unknown } | undefined;
  #chunks: Buffer[] = [];
  #unread = 0;
  #source: Readable | undefined;
  #wake: (() => void) | undefined;
  readonly #onSettled: (error?: { reason: unknown }) => void;

  constructor(onSettled: (error?: { reason: unknown }) => void) {
    this.#onSettled = onSettled;
  }

  get answered(): boolean {
    return this.#head !== undefined;
  }

  get complete(): boolean {
    return this.settled && !this.#error;
  }

  sent(source: Readable): void {
    this.#source = source;
    this.#sentAt = performance.now();
  }

  headed(head: ResponseHead): void {
    this.responseMs = Math.round(performance.now() - this.#sentAt);
    this.#head = head;
    this.#wake?.();
  }

  data(chunk: Buffer): void {
    if (this.settled) return;
    this.received += chunk.length;
    this.#unread += chunk.length;
    this.#chunks.push(chunk);
    if (this.#unread > HIGH_WATER_BYTES) this.#source?.pause();
    this.#wake?.();
  }

  end(): void {
    this.#settle();
  }

  /** Ends the exchange early. Does nothing once the whole answer is in. */
  fail(reason: unknown): void {
    this.#settle({ reason });
  }

  /** Gives up on the rest of the answer. */
  drop(): void {
    if (!this.settled) this.fail(failureError('reset', 'The rest of the body was not wanted.'));
  }

  async head(): Promise<ResponseHead> {
    while (!this.#head) await this.#more();
    return this.#head;
  }

  async *body(): AsyncGenerator<Uint8Array> {
    try {
      while (this.#chunks.length > 0 || !this.settled || this.#error) {
        if (this.#chunks.length === 0) await this.#more();
        const chunks = this.#chunks;
        this.#chunks = [];
        this.#unread = 0;
        if (!this.settled) this.#source?.resume();
        yield* chunks;
      }
    } finally {
      this.drop();
    }
  }

  #more(): Promise<void> {
    if (this.#error) return Promise.reject(this.#error.reason);
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  #settle(error?: { reason: unknown }): void {
    if (this.settled) return;
    this.settled = true;
    this.#error = error;
    this.#onSettled(error);
    this.#wake?.();
  }
}
