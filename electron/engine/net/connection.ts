import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import { Client } from 'undici';
import type { Certificate } from '../../../shared/outcome.ts';
import type { Dialer } from './dialer.ts';
import { MAX_HEADER_BYTES, withTidyHead } from './tidy-head.ts';
import { certificateOf } from './tls.ts';

/** At most one socket to one origin, opened on demand and again after the server closes it. */
export class Connection {
  readonly origin: string;
  readonly host: string;
  readonly http: Client;
  /** Whether the present socket has carried an answer, so that the server may have closed it meanwhile. */
  used = false;
  /** Whether its sockets mend the heads of their answers, at the price of keep-alive. */
  lenient = false;
  certificate: Certificate | undefined;
  readonly #life = new AbortController();

  constructor(url: URL, dialer: Dialer) {
    this.origin = url.origin;
    this.host = url.host;
    this.http = new Client(url.origin, {
      maxHeaderSize: MAX_HEADER_BYTES,
      // The request's one deadline covers both.
      headersTimeout: 0,
      bodyTimeout: 0,
      connect: (_options, done) => {
        this.used = false;
        dialer.dial(url, this.#life.signal).then(
          (socket) => {
            if (socket instanceof TLSSocket && url.protocol === 'https:')
              this.certificate = certificateOf(socket);
            // undici asks no more of a socket than that it is a duplex stream.
            done(null, this.lenient ? (withTidyHead(socket) as Socket) : socket);
          },
          (error) => done(error, null),
        );
      },
    });
  }

  destroy(): void {
    this.http.destroy(() => {});
    this.#life.abort();
  }
}
