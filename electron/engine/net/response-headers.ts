import { isUtf8 } from 'node:buffer';
import type { ResponseHeaders } from '../../../shared/outcome.ts';
import type { RawHeaders } from './exchange.ts';

const HIGH_BYTES = /[\x80-\xff]/g;
/** Headers that carry URLs, which servers write in raw UTF-8. The others keep their bytes, as cookies must. */
const WITH_URLS = new Set(['location', 'content-location', 'link', 'refresh']);

/** Writes the bytes past ASCII of a Latin-1 string as percent escapes. */
export const escapeHighBytes = (latin1: string) =>
  latin1.replace(HIGH_BYTES, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);

function asUtf8(latin1: string): string {
  const bytes = Buffer.from(latin1, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : latin1;
}

export function joinHeaders(raw: RawHeaders): ResponseHeaders {
  const headers: ResponseHeaders = {};
  for (const [name, value = ''] of Object.entries(raw)) {
    const joined = typeof value === 'string' ? value : value.join(name === 'set-cookie' ? '\n' : ', ');
    headers[name] = WITH_URLS.has(name) ? asUtf8(joined) : joined;
  }
  return headers;
}

/** Where a Location header leads. Its bytes are escaped as they are, whatever their encoding, as browsers do. */
export function resolveLocation(header: RawHeaders[string], base: URL): string | null {
  const written = (typeof header === 'string' ? header : header?.[0])?.replace(/^[ \t]+|[ \t]+$/g, '');
  if (!written) return null;
  const escaped = escapeHighBytes(written);
  return URL.canParse(escaped, base.href) ? new URL(escaped, base).href : asUtf8(written);
}
