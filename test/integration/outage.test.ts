import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { OutageWatch } from '../../electron/engine/crawl/outage.ts';
import { startCrawl } from '../../electron/engine/crawl/start-crawl.ts';
import { parseConfig } from '../../shared/config.ts';
import { beginCrawl, crawl, numbered, results } from '../support/crawl.ts';
import { links, page, site } from '../support/site.ts';

/** A site of 31 pages that fails at its tenth request, by `refusing` connections, `failing` them with 502 or swallowing them. */
async function flakySite(how) {
  let asked = 0;
  let down = false;
  const server = createServer(({ url }, response) => {
    if (++asked === 10) {
      down = true;
      if (how === 'refusing') server.close().closeAllConnections();
    }
    if (down) return how === 'failing' && response.writeHead(502).end();
    const known = url === '/' || /^\/p\d+$/.test(url);
    response
      .writeHead(known ? 200 : 404, { 'content-type': 'text/html' })
      .end(page(url, links(...numbered(30))));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  onTestFinished(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${port}/`,
    async recover() {
      down = false;
      if (!server.listening) await once(server.listen(port, '127.0.0.1'), 'listening');
    },
  };
}

test.each(['refusing', 'swallowing', 'failing'])(
  'the crawl waits out a site that is %s connections, and marks nothing broken',
  async (how) => {
    const flaky = await flakySite(how);
    let waiting = null;
    const onProgress = (progress) => {
      waiting = progress.waiting;
    };
    const { run } = beginCrawl(flaky.url, { timeoutMs: 2000, retries: 1 }, { onProgress });
    await expect.poll(() => waiting).toContain('Waiting for http://127.0.0.1');
    await flaky.recover();
    expect(await run.done).toMatchObject({
      state: 'finished',
      pages: 31,
      links: { broken: 0, unverified: 0 },
    });
  },
);

test('an outage that outlasts the wait stops the crawl with the rest pending, and it resumes', async () => {
  const flaky = await flakySite('refusing');
  const { file, run } = beginCrawl(flaky.url, { outageWaitMs: 300 });
  await expect(run.done).rejects.toMatchObject({
    code: 'incomplete',
    message: expect.stringContaining('stopped answering for 300ms'),
  });
  const resume = () => startCrawl({ file, task: { type: 'resume' } }).done;
  await expect(resume()).rejects.toThrow('stopped answering');
  await flaky.recover();
  const { summary, rows } = results(file, await resume());
  expect(summary.pages).toBe(31);
  expect(rows('broken-links')).toEqual([]);
});

test('one page that drops its connection on a site that still answers is broken, with no waiting', async () => {
  const server = await site({
    '/': page('Home', links('/drop')),
    '/drop': (request) => void request.socket.destroy(),
  });
  expect((await crawl(server, { retries: 1 })).link('/drop')).toMatchObject({
    verdict: 'broken',
    reason: 'reset',
  });
});

function watch(ping) {
  const outages = new OutageWatch({
    config: parseConfig(),
    signal: new AbortController().signal,
    owns: (url) => url.includes('site.test'),
    ping,
    changed() {},
  });
  outages.answered('https://site.test/', 200, 0);
  return outages;
}
const failure = (kind) => ({ type: 'failure', kind, detail: '' });

test('an external failure stands while the site answers, and is asked again after the network was down', async () => {
  const now = Date.now() - 1;
  expect(await watch(async () => 404).wasToBlame('https://other.test/', failure('dns'), now, now)).toBe(
    false,
  );
  const answers = [null, 404];
  expect(
    await watch(async () => answers.shift()).wasToBlame('https://other.test/', failure('dns'), now, now),
  ).toBe(true);
});

test('a request that timed out across a sleep of the laptop is asked again', async () => {
  const askedAt = Date.now();
  vi.useFakeTimers({ toFake: ['Date'], now: askedAt + 3_600_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect(
    await watch(async () => 404).wasToBlame('https://site.test/a', failure('timeout'), askedAt, askedAt),
  ).toBe(true);
});

test('a site that answers every unknown URL with 500 is not down', async () => {
  const server = await site({ '/': links('/gone'), '*': { status: 500 }, '/robots.txt': { status: 404 } });
  const { summary, link } = await crawl(server, { outageWaitMs: 0 });
  expect([summary.state, link('/gone').verdict]).toEqual(['finished', 'broken']);
});
