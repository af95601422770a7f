import { isAscii, isUtf8 } from 'node:buffer';
import { getBOMEncoding, labelToName } from '@exodus/bytes/encoding.js';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';

/** Browsers start again when they meet a late `<meta charset>`, so HTML's 1,024 bytes are too few. */
const PRESCAN_BYTES = 512 * 1024;
const GREATER_THAN = 0x3e;

function charsetOf(contentType: string | null): string | null {
  const label = contentType?.match(/;\s*charset\s*=\s*["']?([^\s"';,]+)/i)?.[1];
  return label ? labelToName(label) : null;
}

function declaredOutside(bytes: Uint8Array, contentType: string | null): string | null {
  const bom = getBOMEncoding(bytes);
  return bom ? labelToName(bom) : charsetOf(contentType);
}

/** A body that was cut short may end inside a character. */
function looksUtf8(bytes: Uint8Array): boolean {
  if (isAscii(bytes)) return false;
  if (isUtf8(bytes)) return true;
  const lastLead = bytes.findLastIndex((byte) => byte < 0x80 || byte >= 0xc0);
  const whole = bytes.subarray(0, lastLead);
  return bytes.length - lastLead < 4 && !isAscii(whole) && isUtf8(whole);
}

/** A site's pages begin alike, and the same bytes up to a declaration declare the same. */
let lastDeclared: { start: Buffer; encoding: string } | undefined;

function declaredInside(bytes: Uint8Array): string | null {
  if (lastDeclared?.start.equals(bytes.subarray(0, lastDeclared.start.length))) return lastDeclared.encoding;
  const sniffer = new Sniffer({ maxBytes: PRESCAN_BYTES });
  // Tag by tag. One that never ends declares nothing.
  for (let at = 0, end = 0; at < PRESCAN_BYTES; at = end) {
    end = bytes.indexOf(GREATER_THAN, at) + 1;
    if (end === 0) break;
    sniffer.write(bytes.subarray(at, Math.min(end, PRESCAN_BYTES)));
    if (sniffer.resultType > ResultType.META_TAG) continue;
    lastDeclared = { start: Buffer.from(bytes.subarray(0, end)), encoding: sniffer.encoding };
    break;
  }
  return sniffer.resultType === ResultType.DEFAULT ? null : sniffer.encoding;
}

/** The WHATWG name of a page's encoding, by HTML's encoding sniffing algorithm. */
export function sniffEncoding(bytes: Uint8Array, contentTypeHeader: string | null): string {
  const declared = declaredOutside(bytes, contentTypeHeader) ?? declaredInside(bytes);
  if (declared) return declared;
  return /^\s*application\/xhtml/i.test(contentTypeHeader ?? '') || looksUtf8(bytes)
    ? 'UTF-8'
    : 'windows-1252';
}

/** CSS Syntax, section 3.2. */
export function sniffStylesheetEncoding(bytes: Uint8Array, contentTypeHeader: string | null): string {
  const declared = declaredOutside(bytes, contentTypeHeader);
  if (declared) return declared;
  const label = String.fromCharCode(...bytes.subarray(0, 64)).match(/^@charset "([^"]+)";/)?.[1];
  const name = label ? labelToName(label) : null;
  return name && !name.startsWith('UTF-16') ? name : 'UTF-8';
}
