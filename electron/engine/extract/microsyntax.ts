/** The URLs of a `srcset`, by HTML's algorithm: a comma ends a URL only before white space. */
export function srcsetUrls(srcset: string): string[] {
  const urls: string[] = [];
  const candidate = /[^\t\n\f\r ,][^\t\n\f\r ]*/g;
  for (let match = candidate.exec(srcset); match; match = candidate.exec(srcset)) {
    let end = match[0].length;
    while (match[0][end - 1] === ',') end--;
    urls.push(match[0].slice(0, end));
    if (end < match[0].length) continue;
    let at = candidate.lastIndex;
    for (let inBrackets = false; at < srcset.length && (inBrackets || srcset[at] !== ','); at++) {
      inBrackets = inBrackets ? srcset[at] !== ')' : srcset[at] === '(';
    }
    candidate.lastIndex = at;
  }
  return urls;
}

/** HTML's shared declarative refresh steps. Null when the value is invalid or only reloads the page. */
export function parseRefresh(content: string): { href: string; seconds: number } | null {
  const delay = content.match(/^\s*(?=[\d.])(\d*)(?!\d)[\d.]*(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?/i);
  if (!delay) return null;
  let href = content.slice(delay[0].length);
  const quote = href[0];
  if (quote === '"' || quote === "'") href = href.split(quote, 2)[1] ?? '';
  return href.trim() === '' ? null : { href, seconds: Number(delay[1]) };
}

/** A Link header (RFC 8288), with its parameters' names in lower case. */
export function parseLinkHeader(header: string): { href: string; parameters: Map<string, string> }[] {
  const links: { href: string; parameters: Map<string, string> }[] = [];
  const part = /<([^<>]*)>|;\s*([\w*-]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;,]*)))?/g;
  for (const [, href, name, quoted, bare] of header.matchAll(part)) {
    const parameters = links.at(-1)?.parameters;
    if (href !== undefined) links.push({ href, parameters: new Map() });
    else if (name && !parameters?.has(name.toLowerCase()))
      parameters?.set(name.toLowerCase(), quoted ?? bare ?? '');
  }
  return links;
}
