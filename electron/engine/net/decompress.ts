import { pipeline, type Transform } from 'node:stream';
import { constants, createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from 'node:zlib';
import { type Bytes, lookAhead } from './bytes.ts';

export const ACCEPT_ENCODING = 'gzip, deflate, br';

const CODINGS = new Set(['gzip', 'x-gzip', 'deflate', 'br']);
/** No real server stacks more, and each layer multiplies what a bomb can do. */
const MAX_LAYERS = 3;
const chunkSize = 64 * 1024;

function decoderFor(coding: string, start: Buffer): Transform {
  // Flushing, not finishing, accepts a stream that lacks its trailer, as browsers do.
  if (coding === 'br')
    return createBrotliDecompress({ chunkSize, finishFlush: constants.BROTLI_OPERATION_FLUSH });
  const options = { chunkSize, finishFlush: constants.Z_SYNC_FLUSH };
  if (coding !== 'deflate') return createGunzip(options);
  // RFC 1950's header. Many servers send "deflate" without one.
  const wrapped = start.length > 1 && (start.readUInt8(0) & 0x0f) === 8 && start.readUInt16BE(0) % 31 === 0;
  return wrapped ? createInflate(options) : createInflateRaw(options);
}

async function* decode(source: Bytes, coding: string): Bytes {
  const { start, all } = await lookAhead(source, 2);
  yield* pipeline(all, decoderFor(coding, start), () => {});
}

/** Undoes a Content-Encoding as it is read, so a bomb costs only what is taken. Unknown names are ignored. */
export function decompress(source: Bytes, contentEncoding: string | undefined): Bytes {
  if (!contentEncoding) return source;
  return contentEncoding
    .toLowerCase()
    .split(',')
    .map((coding) => coding.trim())
    .filter((coding) => CODINGS.has(coding))
    .slice(-MAX_LAYERS)
    .reduceRight(decode, source);
}
