import type { Socket } from 'node:net';
import { codeOf } from '../../../shared/errors.ts';
import type { Certificate } from '../../../shared/outcome.ts';
import type { Dialer } from './dialer.ts';
import type { Exchange } from './exchange.ts';
import { requestHead, type WireRequest } from './request-head.ts';
import { ResponseReader } from './response-reader.ts';
import { certificateOf } from './tls.ts';

/** Just under the five seconds of Apache and Node. A router may forget a longer silence without telling either end. */
const IDLE_MS = 4000;

/** At most one socket to one origin, opened on demand and again after the server closes it. It carries one exchange at a time. */
export class Connection {
  readonly origin: string;
  readonly host: string;
  /** Whether the present socket has carried an answer, so that the server may have closed it meanwhile. */
  used = false;
  certificate: Certificate | undefined;
  readonly #url: URL;
  readonly #dialer: Dialer;
  readonly #life = new AbortController();
  #socket: Socket | null = null;
  #current: { exchange: Exchange; reader: ResponseReader } | null = null;
  #idle: NodeJS.Timeout | undefined;

  constructor(url: URL, dialer: Dialer) {
    this.origin = url.origin;
    this.host = url.host;
    this.#url = url;
    this.#dialer = dialer;
  }

  /** Whatever goes wrong ends the exchange, after which the connection is good only for `destroy`. */
  async send(request: WireRequest, exchange: Exchange): Promise<void> {
    try {
      const head = requestHead(this.host, request);
      const socket = this.#socket ?? (await this.#dial());
      if (exchange.settled) return;
      const reader = new ResponseReader(request.method, {
        headed: (answer) => exchange.headed(answer),
        data: (bytes) => exchange.data(bytes),
        ended: (reusable) => {
          if (reusable) this.#rest(socket);
          else this.#hangUp();
          exchange.end();
        },
      });
      this.#current = { exchange, reader };
      exchange.sent(socket.ref());
      socket.write(head, 'latin1');
      if (request.body) socket.write(request.body);
    } catch (error) {
      exchange.fail(error);
    }
  }

  destroy(): void {
    this.#current?.exchange.fail(new Error('The connection was closed.'));
    this.#hangUp();
    this.#life.abort();
  }

  async #dial(): Promise<Socket> {
    const socket = await this.#dialer.dial(this.#url, this.#life.signal);
    if (this.#url.protocol === 'https:') this.certificate = certificateOf(socket);
    this.#socket = socket;
    const closed = () => this.#heard(socket, (reader) => reader.end());
    socket.on('data', (bytes: Buffer) => this.#heard(socket, (reader) => reader.write(bytes)));
    socket.on('end', closed).on('close', closed);
    socket.on('error', (error) =>
      this.#heard(socket, (reader) => {
        // Some servers end a whole body with a reset.
        if (codeOf(error) !== 'ECONNRESET') throw error;
        reader.end();
      }),
    );
    // A proxy's tunnel is handed over paused.
    return socket.resume();
  }

  #heard(socket: Socket, read: (reader: ResponseReader) => void): void {
    if (socket !== this.#socket) return;
    const current = this.#current;
    try {
      if (current) read(current.reader);
      else this.#hangUp();
    } catch (error) {
      current?.exchange.fail(error);
    }
  }

  #rest(socket: Socket): void {
    this.#current = null;
    this.used = true;
    socket.unref().resume();
    this.#idle = this.#idle?.refresh() ?? setTimeout(() => this.#current ?? this.#hangUp(), IDLE_MS).unref();
  }

  #hangUp(): void {
    clearTimeout(this.#idle);
    this.#socket?.destroy();
    this.#idle = undefined;
    this.#socket = null;
    this.#current = null;
    this.used = false;
  }
}
