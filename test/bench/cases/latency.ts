import { equal } from 'node:assert/strict';
import { join } from 'node:path';
import { type BenchCase, runProcess, withGeneratedSite } from '../harness.ts';

export const benchCase: BenchCase = {
  name: 'latency',
  title: 'a site that takes 200 ms to answer',
  async run({ folder, figure }) {
    const crawl = async (name: string, url: string, pages: number, options: object) => {
      const { summary, ms } = await runProcess('measured-crawl', {
        file: join(folder, `${name}-${process.pid}.siteloupe`),
        url,
        options,
      });
      equal(summary.pages, pages);
      return ms / 1000;
    };
    await withGeneratedSite({ pages: 200, latencyMs: 200 }, async (url) => {
      const one = await crawl('one', url, 200, { concurrency: 1 });
      const eight = await crawl('eight', url, 200, { concurrency: 8 });
      figure('200 pages, 1 worker', one, 's');
      figure('200 pages, 8 workers', eight, 's');
      figure('8 workers against 1', one / eight, 'x', { atLeast: 7 });
    });
    await withGeneratedSite({ pages: 1500, latencyMs: 200 }, async (url) => {
      const first = await crawl('cache', url, 1500, { cacheTtlMs: '1d' });
      const cached = await crawl('cache', url, 1500, { cacheTtlMs: '1d' });
      figure('1,500 pages, first crawl', first, 's');
      figure('1,500 pages, cached', cached, 's');
      figure('cached against first', first / cached, 'x', { atLeast: 10 });
    });
  },
};
