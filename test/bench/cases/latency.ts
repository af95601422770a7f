import { equal } from 'node:assert/strict';
import { join } from 'node:path';
import { type BenchCase, runProcess, withGeneratedSite } from '../harness.ts';

export const benchCase: BenchCase = {
  name: 'latency',
  title: 'a site that takes 200 ms to answer',
  async run({ folder, figure }) {
    const crawl = async (name: string, url: string, pages: number, options: object) => {
      const { summary, ms, fetchMs, startUpMs } = await runProcess('measured-crawl', {
        file: join(folder, `${name}-${process.pid}.siteloupe`),
        url,
        options,
      });
      equal(summary.pages, pages);
      return { whole: ms / 1000, fetching: (fetchMs - startUpMs) / 1000 };
    };
    await withGeneratedSite({ pages: 200, latencyMs: 200 }, async (url) => {
      const one = await crawl('one', url, 200, { concurrency: 1 });
      const eight = await crawl('eight', url, 200, { concurrency: 8 });
      figure('fetching 200 pages, 1 worker', one.fetching, 's');
      figure('fetching 200 pages, 8 workers', eight.fetching, 's');
      figure('8 workers against 1', one.fetching / eight.fetching, 'x', { atLeast: 7 });
      figure('the same with start-up and audit, which workers do not share', one.whole / eight.whole, 'x');
    });
    await withGeneratedSite({ pages: 1500, latencyMs: 200 }, async (url) => {
      const { whole: first } = await crawl('cache', url, 1500, { cacheTtlMs: '1d' });
      const { whole: cached } = await crawl('cache', url, 1500, { cacheTtlMs: '1d' });
      figure('1,500 pages, first crawl', first, 's');
      figure('1,500 pages, cached', cached, 's');
      figure('cached against first', first / cached, 'x', { atLeast: 10 });
    });
  },
};
