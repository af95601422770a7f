import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { auditOf, crawlUndisturbed, killAndResume, seeded } from '../../support/kill-and-resume.ts';
import { type BenchCase, withGeneratedSite } from '../harness.ts';

const KILLS = 50;

export const benchCase: BenchCase = {
  name: 'kills',
  title: 'SIGKILL at seeded random moments, each followed by resume',
  run: ({ folder, figure }) =>
    withGeneratedSite({ pages: 250 }, async (url) => {
      const file = join(folder, `kills-${process.pid}.siteloupe`);
      const ms = await crawlUndisturbed(url, file);
      const expected = auditOf(file);
      const random = seeded(1);
      const moments = new Map<string, number>();
      let same = 0;
      // A kill that comes after the end proves nothing, so it is drawn again.
      for (let kill = 0; kill < KILLS; ) {
        rmSync(file);
        const aim = kill % 5 < 3 ? 'running' : 'analysing';
        const state = await killAndResume(url, file, aim, random() * ms[aim]);
        if (state === 'finished') continue;
        kill++;
        moments.set(state, (moments.get(state) ?? 0) + 1);
        if (isDeepStrictEqual(auditOf(file), expected)) same++;
      }
      for (const [state, count] of moments) figure(`killed while the crawl was ${state}`, count, '');
      figure('same pages, links and findings as undisturbed', same, `of ${KILLS}`, { atLeast: KILLS });
    }),
};
