/** A URL in the form that rules compare, so that two spellings of one address get one answer. */
export interface UrlParts {
  href: string;
  /** In lower case and punycode, without a final dot. */
  host: string;
  port: string;
  /** Percent-decoded. */
  path: string;
  /** Decoded names, in lower case. */
  params: readonly string[];
}

const NO_PARAMS: readonly string[] = [];

/** Decodes what can be decoded. An encoded slash stays encoded, since it does not separate folders. */
export function decodeLoosely(text: string): string {
  if (!text.includes('%')) return text;
  return text
    .replace(/(?:%(?!2f)[0-9a-f]{2})+|%2f/gi, (run) => {
      try {
        return run.toUpperCase() === '%2F' ? '%2F' : decodeURIComponent(run);
      } catch {
        return run.toUpperCase();
      }
    })
    .normalize('NFC');
}

/** The decoded name of one `name=value` pair of a query. */
export function paramName(pair: string): string {
  const end = pair.indexOf('=');
  return decodeLoosely((end < 0 ? pair : pair.slice(0, end)).replaceAll('+', ' '));
}

/** The `name=value` pairs of a URL's query, as written. */
export function queryPairs(url: string): string[] {
  const [address = ''] = url.split('#', 1);
  const start = address.indexOf('?');
  if (start < 0) return [];
  return address
    .slice(start + 1)
    .split('&')
    .filter(Boolean);
}

/** Whether a fragment, with or without its "#", names a page of a single-page app: `#/route` or `#!route`. */
export function isHashRoute(fragment: string | null): boolean {
  return fragment !== null && /^#?[/!]./.test(fragment);
}

export function parseUrl(text: string): URL | null {
  try {
    return new URL(text);
  } catch {
    return null;
  }
}

/** Text that is no URL has no host, so only patterns can match it. */
export function urlParts(text: string): UrlParts {
  const url = parseUrl(text);
  if (!url) return { href: text, host: '', port: '', path: '', params: NO_PARAMS };
  if (text.includes('#') && !isHashRoute(url.hash)) url.hash = '';
  const { href, hostname, port, search } = url;
  return {
    href,
    host: hostname.endsWith('.') ? hostname.slice(0, -1) : hostname,
    port: port || (href.startsWith('https:') ? '443' : '80'),
    path: hostname || href.startsWith('file:') ? decodeLoosely(url.pathname) : '',
    params: search ? queryPairs(search).map((pair) => paramName(pair).toLowerCase()) : NO_PARAMS,
  };
}

/** The folder that a decoded path lies in, as a path rule names it: /blog for /blog/ and /blog/post. Empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/'))).replace(/\/+$/, '');
}
