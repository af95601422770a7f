import { failureError } from './failure.ts';

/** RFC 9110, section 5.6.2. */
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const NOT_FIELD_TEXT = /[^\t -~\x80-\xff]/;
/** These describe the message on the wire, so they are never taken from a caller. */
const FRAMING = new Set([
  'content-length',
  'transfer-encoding',
  'connection',
  'keep-alive',
  'upgrade',
  'expect',
]);
const EXPECTS_BODY = new Set(['POST', 'PUT', 'PATCH']);

export interface WireRequest {
  method: string;
  /** The path and query, or for a proxy the whole URL. */
  target: string;
  /** Lower-case names. */
  headers: Record<string, string>;
  body?: Uint8Array;
}

/** The path and query as a browser sends them: an empty query keeps its "?". */
export function requestTarget(url: URL): string {
  return url.pathname + (url.search || (url.href.split('#', 1)[0]?.endsWith('?') ? '?' : ''));
}

/** A request up to its body, as Latin-1. Throws for anything that would end its line and so begin another. */
export function requestHead(host: string, { method, target, headers, body }: WireRequest): string {
  if (!TOKEN.test(method) || method === 'CONNECT' || /[^!-~]/.test(target))
    throw failureError('network-error', 'The request has a method or an address that HTTP cannot carry.');
  let head = `${method} ${target} HTTP/1.1\r\n${headers.host ? '' : `host: ${host}\r\n`}connection: keep-alive\r\n`;
  for (const name in headers) {
    const value = headers[name] ?? '';
    if (!TOKEN.test(name) || NOT_FIELD_TEXT.test(value))
      throw failureError(
        'network-error',
        `The header ${JSON.stringify(name)} has a character that HTTP cannot carry.`,
      );
    if (!FRAMING.has(name)) head += `${name}: ${value}\r\n`;
  }
  return body || EXPECTS_BODY.has(method)
    ? `${head}content-length: ${body?.length ?? 0}\r\n\r\n`
    : `${head}\r\n`;
}
