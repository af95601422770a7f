// The package check compiles this, strictly, against the installed package, and runs it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Document, Spider } from 'siteloupe';

const server = createServer((request, response) => {
  response.setHeader('content-type', 'text/html');
  if (request.url === '/') response.end('<title>Home</title><a href="/about">About</a>');
  else if (request.url === '/about') response.end('<title>About</title>');
  else response.writeHead(404).end();
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const start = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

// @ts-expect-error This would compile if the options had lost their types.
export const misspelt = () => new Spider(start, { maxPagez: 10 });

const documents: Document[] = await new Spider(start, { maxPages: 10 }).run();
console.log(
  documents
    .map(({ title, statusCode }) => `${title} ${statusCode}`)
    .sort()
    .join(', '),
);
server.close();
