/** Decoded for reading, and a path alone on the site's own origin. Characters that could disguise it stay encoded. */
export function readableUrl(url: string, origin?: string): string {
  const short = origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
  try {
    return decodeURI(short).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, encodeURIComponent);
  } catch {
    return short;
  }
}
