import { isRedirectStatus, isSuccess, type ResponseOutcome } from '../../../shared/outcome.ts';
import { type Bytes, lookAhead } from './bytes.ts';
import { declaredType, SNIFF_BYTES, sniffType } from './content-type.ts';
import { decompress } from './decompress.ts';
import type { Exchange } from './exchange.ts';
import type { ResponseHead } from './response-head.ts';
import { resolveLocation } from './response-headers.ts';
import type { OpenResponse } from './types.ts';

/** An unwanted body is worth this many bytes and this long a wait, against the cost of a new connection. */
const DRAIN_BYTES = 64 * 1024;
const DRAIN_MS = 250;

async function drain(exchange: Exchange): Promise<void> {
  const timer = setTimeout(() => exchange.drop(), DRAIN_MS);
  try {
    for await (const _chunk of exchange.body()) if (exchange.received > DRAIN_BYTES) break;
  } catch {
    // The headers are the answer; what becomes of an unwanted body changes nothing.
  } finally {
    clearTimeout(timer);
  }
}

/** Makes a response of an exchange whose headers are in. */
export async function openResponse(
  exchange: Exchange,
  head: ResponseHead,
  url: URL,
  method: string,
): Promise<OpenResponse> {
  const { status, headers, framing } = head;
  const declared = typeof framing === 'number' ? framing : null;
  const outcome: ResponseOutcome = {
    type: 'response',
    status,
    headers,
    contentType: declaredType(headers['content-type']),
    location: isRedirectStatus(status) ? resolveLocation(head.location, url) : null,
    responseMs: exchange.responseMs,
    transferBytes: declared,
  };
  const hasBody = method !== 'HEAD' && status !== 204 && status !== 304;
  let decoded = decompress(exchange.body(), hasBody ? headers['content-encoding'] : undefined);
  const sniffs = outcome.contentType === null && hasBody && isSuccess(status);
  if (sniffs) {
    const { start, all } = await lookAhead(decoded, SNIFF_BYTES);
    outcome.contentType = sniffType(start);
    decoded = all;
  }

  async function* body(): Bytes {
    try {
      yield* decoded;
    } finally {
      exchange.drop();
      if (hasBody) outcome.transferBytes = Math.max(exchange.received, declared ?? 0);
    }
  }

  return {
    type: 'open',
    outcome,
    body: body(),
    async discard() {
      const small = !hasBody || (declared ?? 0) <= DRAIN_BYTES;
      // A sniffed body already has its reader.
      if (!exchange.settled && small && !sniffs) await drain(exchange);
      exchange.drop();
      if (hasBody && exchange.complete) outcome.transferBytes = exchange.received;
    },
  };
}
