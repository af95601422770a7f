import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A real redis-server on a free loopback port, which saves nothing. */
export async function startRedis({ port = 0, flags = [] as string[] } = {}) {
  const chosen = port || (await freePort());
  const child = spawn('redis-server', ['--bind', '127.0.0.1', '--port', `${chosen}`, '--save', '', ...flags]);
  const exited = once(child, 'exit');
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => /Ready to accept/.test(text) && resolve(null));
    exited.then(() => reject(new Error('redis-server did not start')), reject);
  });
  const url = `redis://127.0.0.1:${chosen}`;
  return {
    port: chosen,
    url,
    async ask(question) {
      const client = new Redis(url);
      return question(client).finally(() => client.disconnect());
    },
    async stop() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}
