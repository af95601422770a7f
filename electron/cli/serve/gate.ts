import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export type Admission = { path: string | undefined; host: string } | { refused: string };

const digest = (text: string) => createHash('sha256').update(text).digest();

/**
 * Any web page can make the user's browser call a loopback port. The Host check stops one that has pointed its
 * own name here (DNS rebinding), the Origin check any other, and the token other users of this machine.
 * `path` is what follows the token and its slash.
 */
export function admit({ headers, url = '' }: IncomingMessage, port: number, token: string): Admission {
  const own = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`).host);
  const host = headers.host?.toLowerCase() ?? '';
  if (!own.includes(host)) return { refused: 'Siteloupe answers only to 127.0.0.1 and localhost.' };
  if (headers.origin !== undefined && headers.origin !== `http://${host}`) {
    return { refused: 'Siteloupe does not answer other sites.' };
  }
  const [, given = '', path] = /^\/([^/?]*)(?:\/([^?]*))?/.exec(url) ?? [];
  if (!timingSafeEqual(digest(given), digest(token))) {
    return { refused: 'Open the whole address that "siteloupe serve" printed; it changes with every start.' };
  }
  return { path, host };
}
