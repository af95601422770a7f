import { SiteloupeError } from '../../shared/errors.ts';

/** Reads Chromium's answer, a list such as "PROXY a:8080; DIRECT", and takes the first way that the engine speaks. */
export function proxyFromPac(answer: string): string | null {
  for (const entry of answer.split(';')) {
    const [kind, address] = entry.trim().split(/\s+/);
    if (!kind || kind === 'DIRECT') return null;
    if (kind === 'PROXY') return `http://${address}`;
    if (kind === 'HTTPS') return `https://${address}`;
  }
  // Going direct instead would silently bypass a proxy that the user chose.
  throw new SiteloupeError(
    'input',
    `The system's proxy (${answer}) is not an HTTP proxy; name an HTTP proxy in Settings or turn the system's off.`,
  );
}
