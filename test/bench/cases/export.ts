import { equal } from 'node:assert/strict';
import { type BenchCase, runProcess } from '../harness.ts';
import { largeProject } from '../large-project.ts';

export const benchCase: BenchCase = {
  name: 'export',
  title: 'every link of the generated site, into a counting sink',
  async run(bench) {
    const { file, summary } = await largeProject(bench, bench.pages);
    const links = Object.values(summary.links).reduce((sum, count) => sum + count);
    for (const format of ['csv', 'parquet']) {
      const { rows, bytes, ms, earlyMb, peakMb } = await runProcess('measured-export', { file, format });
      equal(rows, links);
      bench.figure(`${format}: rows a second`, rows / (ms / 1000), '');
      bench.figure(`${format}: size`, bytes / 2 ** 20, 'MB');
      bench.figure(`${format}: peak memory in the first quarter`, earlyMb, 'MB');
      bench.figure(`${format}: peak memory`, peakMb, 'MB', { atMost: 500 });
    }
  },
};
