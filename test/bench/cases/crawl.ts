import { statSync } from 'node:fs';
import type { BenchCase } from '../harness.ts';
import { largeProject } from '../large-project.ts';

const BASE_PAGES = 100_000;

export const benchCase: BenchCase = {
  name: 'crawl',
  title: 'a full audit of the generated site',
  async run(bench) {
    const { pages, figure } = bench;
    const crawl = await largeProject(bench, pages);
    figure('pages', pages, '');
    figure('fetching and storing', crawl.fetchMs / 1000, 's');
    figure('verdicts, ranks, findings and indexes', (crawl.ms - crawl.fetchMs) / 1000, 's');
    figure('CPU time per page', crawl.cpuMs / pages, 'ms');
    figure('peak memory while fetching', crawl.fetchMb, 'MB');
    figure('peak memory', crawl.peakMb, 'MB', { atMost: pages > BASE_PAGES ? 1024 : 500 });
    figure('longest block of the host’s event loop', crawl.blockedMs, 'ms', { atMost: 50 });
    figure('project file per page', statSync(crawl.file).size / pages / 1024, 'KB');
    if (pages <= BASE_PAGES) return;
    const base = await largeProject(bench, BASE_PAGES);
    figure('CPU time per page, against 100,000 pages', crawl.cpuMs / pages / (base.cpuMs / BASE_PAGES), 'x');
    figure('time per page, against 100,000 pages', crawl.ms / pages / (base.ms / BASE_PAGES), 'x', {
      atMost: 1.3,
    });
  },
};
