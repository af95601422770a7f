import ipaddr from 'ipaddr.js';
import { SiteloupeError } from '../../../shared/errors.ts';
import { bareHost } from './address-policy.ts';

export const portOf = (url: URL) => Number(url.port) || (url.protocol === 'https:' ? 443 : 80);

function parseProxy(value: string, source: string): URL {
  const text = value.includes('://') ? value.trim() : `http://${value.trim()}`;
  // The value may hold a password, so the message leaves it out.
  if (!/^https?:/i.test(text) || !URL.canParse(text))
    throw new SiteloupeError('input', `${source} must be the http:// or https:// URL of a proxy.`);
  return new URL(text);
}

function inRange(host: string, range: string): boolean {
  if (!ipaddr.isValid(host) || !ipaddr.isValidCIDR(range)) return false;
  const address = ipaddr.parse(host);
  const cidr = ipaddr.parseCIDR(range);
  return address.kind() === cidr[0].kind() && address.match(cidr);
}

/** One entry of NO_PROXY, as curl reads it: `*`, a domain with its subdomains, an address or a range. */
function exempts(entry: string, url: URL): boolean {
  const host = bareHost(url.hostname);
  if (entry === '*') return true;
  if (entry.includes('/')) return inRange(host, entry);
  const [, name = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && Number(port) !== portOf(url)) return false;
  const domain = bareHost(name.replace(/^\*?\./, ''));
  return host === domain || host.endsWith(`.${domain}`);
}

/** Which proxy a URL goes through: the setting's, or else the environment's. */
export function createProxyChoice(
  setting: string | null,
  environment: Record<string, string | undefined> = process.env,
): (url: URL) => URL | null {
  if (setting) {
    const proxy = parseProxy(setting, 'The proxy setting');
    return () => proxy;
  }
  const read = (name: string) => environment[name.toLowerCase()] || environment[name] || '';
  const named = (name: string) => (read(name) ? parseProxy(read(name), name) : null);
  // ALL_PROXY often names a SOCKS proxy that is meant for other programs.
  const general = /^socks/i.test(read('ALL_PROXY')) ? null : named('ALL_PROXY');
  const plain = named('HTTP_PROXY') ?? general;
  const secure = named('HTTPS_PROXY') ?? plain;
  const exemptions = read('NO_PROXY')
    .split(/[\s,]+/)
    .filter(Boolean);
  return (url) => {
    const proxy = url.protocol === 'https:' ? secure : plain;
    return proxy && !exemptions.some((entry) => exempts(entry, url)) ? proxy : null;
  };
}
