import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { startCrawl } from '../../electron/engine/project/crawl/start-crawl.ts';
import { beginCrawl, crawl, numbered, results } from '../support/crawl.ts';
import { file, links, page, redirect, site } from '../support/site.ts';

const pageHits = (server) => server.paths().filter((path) => /^\/(p\d+)?$/.test(path));
const span = (requests) => requests.at(-1).at - requests[0].at;

/** Holds every answer until `wanted` requests are open together, so a limit is seen to be reached. */
function gate(wanted) {
  let open = 0;
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  return async () => {
    if (++open >= wanted) release();
    await released;
    return { delayMs: 20, body: page('Leaf') };
  };
}

test('the page cap is exact under concurrency, and resources, redirects and external links do not count', async () => {
  const other = await site({ '/out': page('Out') });
  const everywhere = `<img src="/i.png">${links('/moved', other.url('/out'), ...numbered(100))}`;
  const server = await site({
    '/moved': redirect('/p0'),
    '/i.png': file('image/png'),
    '*': { body: everywhere, delayMs: 5 },
  });
  const crawled = await crawl(server, { maxPages: 17, concurrency: 50, connectionsPerHost: 50 });
  expect(pageHits(server)).toHaveLength(17);
  expect(crawled.summary).toMatchObject({ pages: 17, skipped: { 'page-cap': 84 } });
  expect([server.hits('/i.png'), other.hits('/out')]).toEqual([1, 1]);
  expect(crawled.summary.coverage.join(' ')).toMatch(/limit/i);
});

test('no page is asked for twice, however it is reached, and robots.txt once', async () => {
  const paths = numbered(40);
  const server = await site({
    '/robots.txt': { ...file('text/plain', 'User-agent: *\nDisallow: /private'), delayMs: 100 },
    '/sitemap.xml': () => file('text/plain', paths.map((path) => server.url(path)).join('\n')),
    '/moved': redirect('/p1'),
    '/also-moved': redirect('/p1#part'),
    '*': `<img src="/p2">${links('/', '/moved', '/also-moved', '/p3#a', '/x/../p3', ...paths)}`,
  });
  await crawl(['/', ...paths.slice(0, 10), '/'].map(server.url), { concurrency: 20 });
  expect(server.paths().sort()).toEqual(['/', '/moved', '/also-moved', ...paths].sort());
  expect(server.hits('/robots.txt')).toBe(1);
});

describe('the gap between requests', () => {
  test.each([
    ['--delay', { delayMs: 120 }, 'Crawl-delay: 0.01'],
    ['Crawl-delay', { delayMs: 10 }, 'Crawl-delay: 0.12'],
  ])('is %s when that is the larger', async (_, options, line) => {
    const server = await site({
      '/robots.txt': file('text/plain', `User-agent: *\n${line}`),
      '/': links(...numbered(6)),
      '*': page('Leaf'),
    });
    await crawl(server, options);
    // Every leaf is sent after the home page was answered, so a late arrival cannot shorten this span.
    const requests = server.requests.filter((request) => /^\/(p\d+)?$/.test(request.path));
    expect(requests).toHaveLength(7);
    expect(span(requests)).toBeGreaterThanOrEqual(5 * 120);
  });
});

describe('requests at once', () => {
  test.each([
    ['10 by default', {}, 10],
    ['the concurrency', { concurrency: 3 }, 3],
    ['the limit per host, whatever the concurrency', { concurrency: 30, connectionsPerHost: 4 }, 4],
    ['the limit on all connections', { connections: 5 }, 5],
  ])('reach and never pass %s', async (_, options, limit) => {
    const server = await site({
      '/': links(...numbered(30)),
      '/robots.txt': { status: 404 },
      '*': gate(limit),
    });
    await crawl(server, { sitemaps: false, soft404Probe: false, ...options });
    expect(server.load.peak).toBe(limit);
    expect(server.load.connections).toBeLessThan(server.requests.length);
  });

  test('are two to an external host, which holds up neither the site nor another host', async () => {
    const quick = await site({ '*': page('Quick') });
    const slow = await site({
      '*': async () => {
        while (!server.hits('/last') || !quick.hits('/q') || slow.requests.length < 2) await sleep(10);
        return page('Slow');
      },
    });
    const server = await site({
      '/': links(...numbered(30).map(slow.url), '/next'),
      '/next': links(quick.url('/q'), '/last'),
      '/last': page('Last'),
    });
    const { summary } = await crawl(server, { concurrency: 1 });
    expect(slow.load.peak).toBe(2);
    expect(slow.hits('/robots.txt')).toBe(0);
    expect(summary.links).toMatchObject({ ok: 33, unverified: 0 });
  });
});

test('a passing failure is retried with a growing wait, and a 404 is not', async () => {
  const server = await site({
    '/': links('/flaky', '/down', '/missing'),
    '/flaky': (request) => (server.hits('/flaky') > 2 ? page('Back') : void request.socket.destroy()),
    '/down': { status: 502 },
  });
  const { link } = await crawl(server, { retryDelayMs: 40 });
  expect(['/flaky', '/down', '/missing'].map(server.hits)).toEqual([3, 4, 1]);
  expect(span(server.requests.filter(({ path }) => path === '/down'))).toBeGreaterThan((40 + 80 + 160) / 2);
  expect(['/flaky', '/down'].map((href) => link(href).reason)).toEqual(['ok', 'server-error']);
});

describe('pause and stop', () => {
  /** Ten pages answer at once; the others wait for `release`, so the crawl is known to be in mid-flight. */
  async function heldSite() {
    let held = true;
    const server = await site({
      '/': links(...numbered(30)),
      '/robots.txt': { status: 404 },
      '*': async (request) => {
        while (held && Number(request.url.slice(2)) >= 10) await sleep(5);
        return page(request.url);
      },
    });
    const { file, run } = beginCrawl(server, { concurrency: 4, sitemaps: false, soft404Probe: false });
    await expect.poll(() => server.paths().length).toBe(15);
    const release = () => {
      held = false;
    };
    return { server, file, run, release };
  }

  test('nothing is asked after Stop, and resuming asks only for what is missing', async () => {
    const { server, file, run, release } = await heldSite();
    run.stop();
    release();
    const stopped = await run.done;
    await sleep(200);
    expect(server.paths()).toHaveLength(15);
    expect(stopped.state).toBe('stopped');
    expect(stopped.coverage.join(' ')).toMatch(/stopped/i);

    const resumed = results(file, await startCrawl({ file, task: { type: 'resume' } }).done);
    expect(resumed.summary).toMatchObject({ id: stopped.id, state: 'finished', pages: 31 });
    expect(['/', ...numbered(10)].map(server.hits)).toEqual(Array(11).fill(1));
  });

  test('pages that have arrived and still wait to be parsed are kept at Stop', async () => {
    const [long, held] = [
      ['/a', '/b', '/c'],
      ['/x', '/y'],
    ];
    let isHeld = true;
    const server = await site({
      '/': links(...long, ...held),
      '*': ({ url }) => {
        if (long.includes(url)) return page(url, '<i>a</i> '.repeat(200_000));
        return isHeld && held.includes(url) ? undefined : { status: 404 };
      },
    });
    const { file, run } = beginCrawl(server, { concurrency: 2, sitemaps: false, soft404Probe: false });
    await expect.poll(() => held.map(server.hits), { interval: 2 }).toEqual([1, 1]);
    run.stop();
    await run.done;
    isHeld = false;
    await startCrawl({ file, task: { type: 'resume', overrides: { slowResponseMs: 60_000 } } }).done;
    expect(long.map(server.hits)).toEqual([1, 1, 1]);
  });

  test('nothing is asked during a pause, and nothing twice after it', async () => {
    const { server, run, release } = await heldSite();
    run.pause();
    release();
    await expect.poll(() => server.load.active).toBe(0);
    await sleep(200);
    expect(server.paths()).toHaveLength(15);
    run.resume();
    expect(await run.done).toMatchObject({ state: 'finished', pages: 31 });
    expect(server.paths()).toHaveLength(31);
  });
});
