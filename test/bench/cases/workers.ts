import { equal } from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { startRedis } from '../../support/redis.ts';
import { type BenchCase, CLI, runProcess, withGeneratedSite } from '../harness.ts';

export const benchCase: BenchCase = {
  name: 'workers',
  title: 'visits on worker processes, through Redis on loopback',
  async run({ folder, figure }) {
    const redis = await startRedis();
    let runs = 0;

    async function crawlWith(workers: number, each: number, site: { pages: number; latencyMs?: number }) {
      const flags = ['worker', '--redis', redis.url, '--allow-private', '--concurrency', `${each}`];
      const children = Array.from({ length: workers }, () => spawn(process.execPath, [CLI, ...flags]));
      try {
        await Promise.all(children.map((child) => once(child.stderr, 'data')));
        const file = join(folder, `workers-${process.pid}-${runs++}.siteloupe`);
        const options = { redis: redis.url, concurrency: 64, connectionsPerHost: 64 };
        const crawl = await withGeneratedSite(site, (url) =>
          runProcess('measured-crawl', { file, url, options }),
        );
        equal(crawl.summary.pages, site.pages);
        return {
          perSecond: crawl.summary.checked / (crawl.fetchMs / 1000),
          perCpuSecond: crawl.summary.checked / (crawl.fetchCpuMs / 1000),
        };
      } finally {
        for (const child of children) child.kill();
        await Promise.all(children.map((child) => once(child, 'exit')));
      }
    }

    try {
      const slow = { pages: 800, latencyMs: 250 };
      const [one, four] = [await crawlWith(1, 4, slow), await crawlWith(4, 4, slow)];
      figure('250 ms a page, 1 worker with 4 visits at once', one.perSecond, 'visits/s');
      figure('250 ms a page, 4 such workers', four.perSecond, 'visits/s');
      figure('4 workers against 1', four.perSecond / one.perSecond, 'x', { atLeast: 3.5 });
      const flatOut = await crawlWith(1, 64, { pages: 10_000 });
      figure('no latency, with worker, Redis and site on the same cores', flatOut.perSecond, 'visits/s');
      figure('the coordinator’s ceiling: visits per second of its own CPU', flatOut.perCpuSecond, 'visits/s');
    } finally {
      await redis.stop();
    }
  },
};
