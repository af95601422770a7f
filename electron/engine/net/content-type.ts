const MEDIA_TYPE = /^[\w!#$%&'*+.^`|~-]+\/[\w!#$%&'*+.^`|~-]+$/;
const UNKNOWN = new Set(['unknown/unknown', 'application/unknown', '*/*']);

/** The media type that a Content-Type header names; of several, the last valid one (Fetch, "extract a MIME type"). */
export function declaredType(header: string | undefined): string | null {
  const types = (header ?? '')
    .replace(/"[^"]*"/g, '')
    .split(',')
    .map((value) => value.trim().split(/[;\s]/, 1).join('').toLowerCase());
  return types.findLast((type) => MEDIA_TYPE.test(type) && !UNKNOWN.has(type)) ?? null;
}

export const SNIFF_BYTES = 512;

/** MIME Sniffing, section 7.1, on the first bytes as Latin-1. */
const SIGNATURES: [RegExp, string][] = [
  [
    /^(\xef\xbb\xbf)?\s*<(!--|(!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p)[\s>])/i,
    'text/html',
  ],
  [/^(\xef\xbb\xbf)?\s*<\?xml/, 'text/xml'],
  [/^%PDF-/, 'application/pdf'],
  [/^GIF8[79]a/, 'image/gif'],
  [/^\x89PNG/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^RIFF.{4}WEBP/s, 'image/webp'],
  [/^(\xfe\xff|\xff\xfe|\xef\xbb\xbf)/, 'text/plain'],
];

const isBinaryByte = (byte: number) => byte < 0x20 && ![0x09, 0x0a, 0x0c, 0x0d, 0x1b].includes(byte);

/** The media type of a body whose server names none. */
export function sniffType(start: Buffer): string | null {
  if (start.length === 0) return null;
  const head = start.subarray(0, SNIFF_BYTES);
  const text = head.toString('latin1');
  const known = SIGNATURES.find(([signature]) => signature.test(text));
  return known?.[1] ?? (head.some(isBinaryByte) ? 'application/octet-stream' : 'text/plain');
}
