import { failureError } from './failure.ts';
import { notHttp, parseHead, type ResponseHead } from './response-head.ts';

/** Chrome's limit. */
export const MAX_HEADER_BYTES = 256 * 1024;
/** Most heads fit, and the body behind them is then never turned into text. */
const HEAD_STEP = 1024;
const LINE_FEED = 10;
const HEAD_END = /\n\r?\n/;
const CHUNK_SIZE = /^0*([\da-f]{1,12})[ \t]*(;|\r?$)/i;

export interface ResponseSink {
  /** Not called for an interim answer. */
  headed(head: ResponseHead): void;
  data(bytes: Buffer): void;
  ended(reusable: boolean): void;
}

type State = 'head' | 'sized' | 'to-close' | 'chunk-size' | 'chunk' | 'chunk-end' | 'trailer' | 'done';

const badChunks = () => failureError('bad-response', 'The body’s chunks are not valid HTTP.');

/** Cuts one HTTP/1 response out of a socket's bytes (RFC 9112). Its methods throw when they are not one. */
export class ResponseReader {
  readonly #sink: ResponseSink;
  readonly #headOnly: boolean;
  #state: State = 'head';
  /** The head or the line that is being read, and its last characters, in which its end may have begun. */
  #text = '';
  #tail = '';
  /** Bytes left of the body or the chunk. */
  #left = 0;
  #keepAlive = false;

  constructor(method: string, sink: ResponseSink) {
    this.#sink = sink;
    this.#headOnly = method === 'HEAD';
  }

  write(bytes: Buffer): void {
    let at = 0;
    while (at < bytes.length && this.#state !== 'done') {
      if (this.#state === 'head') at = this.#readHead(bytes, at);
      else if (this.#state === 'sized' || this.#state === 'chunk' || this.#state === 'to-close')
        at = this.#readBody(bytes, at);
      else at = this.#readLine(bytes, at);
    }
    // Bytes past the end would be taken for the next answer.
    if (this.#state === 'done') this.#sink.ended(this.#keepAlive && at === bytes.length);
  }

  /** The server has closed its side. */
  end(): void {
    if (this.#state === 'to-close' || this.#state === 'trailer') this.#sink.ended(false);
    else if (this.#state === 'sized')
      throw failureError('reset', 'The body ended before its declared length.');
    else throw failureError('reset', 'The connection closed before the answer was complete.');
  }

  #gather(text: string): void {
    this.#text += text;
    if (this.#text.length > MAX_HEADER_BYTES)
      throw failureError('bad-response', 'The response headers are larger than browsers accept.');
  }

  #take(): string {
    const text = this.#text;
    this.#text = '';
    this.#tail = '';
    return text;
  }

  #readHead(bytes: Buffer, from: number): number {
    const to = Math.min(bytes.length, from + HEAD_STEP);
    let piece = bytes.toString('latin1', from, to);
    if (this.#text === '') piece = piece.trimStart();
    if (
      this.#text.length < 4 &&
      !'HTTP'.startsWith((this.#text + piece.slice(0, 4)).slice(0, 4).toUpperCase())
    )
      throw notHttp();
    const recent = this.#tail + piece;
    const end = HEAD_END.exec(recent);
    const unread = end ? recent.length - end.index - end[0].length : 0;
    this.#gather(piece.slice(0, piece.length - unread));
    this.#tail = recent.slice(-2);
    if (end) this.#begin(parseHead(this.#take()));
    return to - unread;
  }

  #begin(head: ResponseHead): void {
    const { status, framing } = head;
    if (status === 101) throw failureError('bad-response', 'The server sent no final answer.');
    if (status < 200) return;
    this.#keepAlive = head.keepAlive;
    this.#left = typeof framing === 'number' ? framing : Number.POSITIVE_INFINITY;
    if (this.#headOnly || status === 204 || status === 304 || framing === 0) this.#state = 'done';
    else this.#state = framing === 'chunked' ? 'chunk-size' : framing === 'close' ? 'to-close' : 'sized';
    this.#sink.headed(head);
  }

  #readBody(bytes: Buffer, from: number): number {
    const to = Math.min(bytes.length, from + this.#left);
    this.#left -= to - from;
    this.#sink.data(bytes.subarray(from, to));
    if (this.#left === 0) this.#state = this.#state === 'chunk' ? 'chunk-end' : 'done';
    return to;
  }

  #readLine(bytes: Buffer, from: number): number {
    const end = bytes.indexOf(LINE_FEED, from);
    this.#gather(bytes.toString('latin1', from, end < 0 ? bytes.length : end));
    if (end < 0) return bytes.length;
    const line = this.#take();
    const blank = line === '' || line === '\r';
    if (this.#state === 'chunk-size') {
      const size = CHUNK_SIZE.exec(line)?.[1];
      if (size === undefined) throw badChunks();
      this.#left = Number.parseInt(size, 16);
      this.#state = this.#left > 0 ? 'chunk' : 'trailer';
    } else if (this.#state === 'chunk-end') {
      if (!blank) throw badChunks();
      this.#state = 'chunk-size';
    } else if (blank) this.#state = 'done';
    return end + 1;
  }
}
