import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export interface Reply {
  status?: number;
  headers?: Record<string, string | string[]>;
  body?: string | Uint8Array;
  delayMs?: number;
}

/** A string is an HTML page. A function that returns nothing has answered, or will answer, by itself. */
export type Route =
  | string
  | Reply
  | ((
      request: IncomingMessage,
      response: ServerResponse,
    ) => string | Reply | undefined | Promise<string | Reply | undefined>);

export type Site = Awaited<ReturnType<typeof startSite>>;

/** A loopback site that records what it is asked. Routes are keyed by path and query; `*` takes the rest. */
export async function startSite(routes: Record<string, Route>) {
  const requests: { method: string; path: string; headers: IncomingMessage['headers']; at: number }[] = [];
  const load = { active: 0, peak: 0, connections: 0 };
  const server = createServer(async (request, response) => {
    const path = request.url ?? '/';
    requests.push({ method: request.method ?? 'GET', path, headers: request.headers, at: performance.now() });
    load.peak = Math.max(load.peak, ++load.active);
    response.on('close', () => load.active--);
    const route = routes[path] ?? routes['*'] ?? { status: 404, body: 'Not found' };
    const answer = typeof route === 'function' ? await route(request, response) : route;
    if (answer === undefined) return;
    const reply = typeof answer === 'string' ? { body: answer } : answer;
    if (reply.delayMs) await new Promise((resolve) => setTimeout(resolve, reply.delayMs));
    response.writeHead(reply.status ?? 200, { 'content-type': 'text/html; charset=utf-8', ...reply.headers });
    response.end(reply.body ?? '');
  });
  server.on('connection', () => load.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    routes,
    requests,
    load,
    url: (path = '/') => origin + path,
    /** What was asked for, in order, without the crawl's own robots.txt, sitemap and soft-404 requests. */
    paths: () =>
      requests
        .map(({ path }) => path)
        .filter((path) => !/^\/(robots\.txt|sitemap\.xml|siteloupe-404-)/.test(path)),
    hits: (path: string) => requests.filter((request) => request.path === path).length,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** As `startSite`, closed when the current test ends. */
export async function site(routes: Record<string, Route>) {
  const started = await startSite(routes);
  onTestFinished(started.close);
  return started;
}

export const links = (...hrefs: string[]) =>
  hrefs.map((href) => `<a href="${href}">link to ${href}</a>`).join('\n');
export const page = (title: string, body = '') =>
  `<!doctype html><html lang="en"><head><title>${title}</title></head><body>${body}</body></html>`;
export const redirect = (location: string, status = 301): Reply => ({ status, headers: { location } });
export const file = (type: string, body: string | Uint8Array = ''): Reply => ({
  headers: { 'content-type': type },
  body,
});
