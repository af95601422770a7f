import type { ResponseHeaders } from '../../../shared/outcome.ts';
import { failureError } from './failure.ts';
import { addHeader } from './response-headers.ts';

export interface ResponseHead {
  status: number;
  headers: ResponseHeaders;
  /** The first Location header, as its bytes came. */
  location: string | undefined;
  /** How its body ends, if it has one: after this many bytes, with its last chunk, or with the connection. */
  framing: number | 'chunked' | 'close';
  keepAlive: boolean;
}

const STATUS_LINE = /^HTTP(\S*)[ \t]+([1-9]\d\d)/i;
const FIELD = /\n([\w!#$%&'*+.^`|~-]+)[ \t]*:[ \t]*([^\n]*[^\t\n\r ])?/g;
const FOLD = /\r?\n[ \t]+/g;
const CONTROL = /[^\t -~\x80-\xff]/g;
const LENGTH = /^0*\d{1,15}$/;

export const notHttp = () => failureError('bad-response', 'The answer is not HTTP.');

function framingOf(headers: ResponseHeaders): ResponseHead['framing'] {
  if (/(^|[\s,])chunked(,|$)/i.test(headers['transfer-encoding'] ?? '')) {
    // RFC 9112, section 6.3: chunks overrule a length.
    delete headers['content-length'];
    return 'chunked';
  }
  const declared = headers['content-length'] ?? '';
  if (LENGTH.test(declared)) return Number(declared);
  const [length, other] = new Set(declared.split(/[\s,]+/).filter((item) => LENGTH.test(item)));
  if (other !== undefined) throw failureError('bad-response', 'The answer declares two different lengths.');
  if (length === undefined) return 'close';
  headers['content-length'] = length;
  return Number(length);
}

/** Reads a head in Latin-1 as browsers do, forgiving bare line feeds, folded and stray lines, and doubled lengths. */
export function parseHead(written: string): ResponseHead {
  const text = written.replace(FOLD, ' ');
  const statusLine = STATUS_LINE.exec(text);
  if (!statusLine) throw notHttp();
  const headers: ResponseHeaders = {};
  let location: string | undefined;
  FIELD.lastIndex = 0;
  for (let field = FIELD.exec(text); field; field = FIELD.exec(text)) {
    const name = (field[1] ?? '').toLowerCase();
    const value = (field[2] ?? '').replace(CONTROL, ' ');
    if (name === 'location') location ??= value;
    addHeader(headers, name, value);
  }
  const connection = headers.connection ?? '';
  return {
    status: Number(statusLine[2]),
    headers,
    location,
    framing: framingOf(headers),
    keepAlive: !/close/i.test(connection) && (statusLine[1] === '/1.1' || /keep-alive/i.test(connection)),
  };
}
