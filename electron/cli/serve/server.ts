import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { SOCKET_PATH } from '../../../shared/api/wire.ts';
import { codeOf, messageOf, SiteloupeError } from '../../../shared/errors.ts';
import { createEngine, type Engine } from '../../engine/api/engine.ts';
import { openLog } from '../../engine/api/log-file.ts';
import { readWindowFile, securityHeaders } from '../../engine/api/window-files.ts';
import { dataFolder } from '../../engine/base/data-folder.ts';
import { createDownloads, DOWNLOAD_PATH } from './downloads.ts';
import { admit } from './gate.ts';
import { createSockets } from './sockets.ts';

export interface ServeOptions {
  /** The project to open. */
  file?: string;
  /** Any free one by default. */
  port?: number;
  home?: string;
}

export interface WindowServer {
  /** With the token. */
  address: string;
  engine: Engine;
  close(): Promise<void>;
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const why = codeOf(error) === 'EADDRINUSE' ? 'is in use' : `cannot be used (${codeOf(error)})`;
    throw new SiteloupeError('input', `Port ${port} ${why}; choose another with --port, or leave it out.`);
  }
  const bound = server.address();
  return typeof bound === 'object' && bound ? bound.port : port;
}

function plain(response: ServerResponse, status: number, text: string) {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${text}\n`);
}

/** Serves the window, and the engine behind it, to this machine's browsers. */
export async function startServer(options: ServeOptions = {}): Promise<WindowServer> {
  const home = options.home ?? dataFolder();
  const server = createServer();
  const port = await listen(server, options.port ?? 0);
  const token = randomBytes(24).toString('base64url');
  const address = `http://127.0.0.1:${port}/${token}/`;
  const downloads = createDownloads();
  const log = openLog(home);
  const engine = createEngine({
    kind: 'browser',
    home,
    log,
    chooseDestination: (name) => downloads.destination(name, address),
  });
  const sockets = createSockets(engine);

  async function respond(request: IncomingMessage, response: ServerResponse) {
    const admission = admit(request, port, token);
    const headers = securityHeaders('host' in admission ? `ws://${admission.host}` : '');
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if ('refused' in admission) return plain(response, 403, admission.refused);
    const { path } = admission;
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      return plain(response.setHeader('allow', 'GET, HEAD'), 405, 'Only GET and HEAD are answered here.');
    }
    // The window's own URLs are relative, so they need the slash.
    if (path === undefined) return plain(response.setHeader('location', `/${token}/`), 302, 'Found');
    if (path.startsWith(DOWNLOAD_PATH) && request.method === 'GET') {
      if (await downloads.send(path.slice(DOWNLOAD_PATH.length), response)) return;
      return plain(response, 404, 'This file has been downloaded already; export it again.');
    }
    const file = await readWindowFile(path);
    if (!file) return plain(response, 404, 'Not found');
    response.writeHead(200, { 'content-type': file.type }).end(file.body);
  }

  server.on('request', (request, response) =>
    respond(request, response).catch((error) => {
      log.write(`A response was cut short: ${messageOf(error)}`);
      response.destroy();
    }),
  );
  server.on('upgrade', (request, stream, head) => {
    const admission = admit(request, port, token);
    if ('path' in admission && admission.path === SOCKET_PATH) return sockets.accept(request, stream, head);
    stream.on('error', () => {});
    stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: 0\r\n\r\n', () =>
      stream.destroy(),
    );
  });

  async function close() {
    server.close();
    await engine.close();
    sockets.close();
    server.closeAllConnections();
    await downloads.close();
  }

  try {
    if (options.file !== undefined) await engine.call('project.open', { path: options.file });
  } catch (error) {
    await close();
    throw error;
  }
  return { address, engine, close };
}
