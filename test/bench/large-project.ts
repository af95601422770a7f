import { equal } from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Bench, runProcess, withGeneratedSite } from './harness.ts';

/** The generated site's project and what crawling it took. It is crawled once per scratch folder. */
export async function largeProject({ folder }: Bench, pages: number) {
  const file = join(folder, `generated-${pages}.siteloupe`);
  const figures = `${file}.json`;
  if (!existsSync(figures)) {
    for (const suffix of ['', '-wal', '-shm']) rmSync(file + suffix, { force: true });
    const crawl = await withGeneratedSite({ pages }, (url) => runProcess('measured-crawl', { file, url }));
    equal(crawl.summary.pages, pages);
    writeFileSync(figures, JSON.stringify(crawl));
  }
  return { file, ...JSON.parse(readFileSync(figures, 'utf8')) };
}
