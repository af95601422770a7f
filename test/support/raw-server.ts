import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** Listens on loopback until the current test ends, and answers the port. */
export async function listen(server: Server) {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return (server.address() as AddressInfo).port;
}

/** The URL of a server that writes its own bytes. `turn` counts the requests on that socket, from 1. */
export async function rawServer(answer: (socket: Socket, turn: number) => unknown) {
  const server = createServer((socket) => {
    let turn = 0;
    socket.on('data', () => answer(socket, ++turn));
  });
  return `http://127.0.0.1:${await listen(server)}/`;
}

/** A loopback port that was free a moment ago. */
export async function closedPort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}
