import { startWindow } from '../../support/window.ts';
import { type BenchCase, median, withGeneratedSite } from '../harness.ts';

/** Runs in the window: the gaps between its frames, and each switch of screen from the click to its heading. */
async function switchScreens(seconds: number) {
  const gaps: number[] = [];
  const switches: number[] = [];
  let last = performance.now();
  async function frame() {
    await new Promise(requestAnimationFrame);
    gaps.push(performance.now() - last);
    last = performance.now();
  }
  const titles = ['Pages', 'Broken links', 'Links', 'Overview'];
  for (let turn = 0; turn < seconds; turn++) {
    const title = titles[turn % titles.length];
    const start = performance.now();
    [...document.querySelectorAll<HTMLElement>('nav button, nav a')]
      .find((entry) => entry.textContent.startsWith(title))
      .click();
    do await frame();
    while (document.querySelector('h1')?.textContent !== title);
    switches.push(performance.now() - start);
    while (performance.now() - start < 1000) await frame();
  }
  return { gaps, switches };
}

export const benchCase: BenchCase = {
  name: 'live-window',
  title: 'the window during 20 s of a crawl at full speed',
  run: ({ figure, pages }) =>
    withGeneratedSite({ pages, partners: false }, async (url) => {
      const { page, close } = await startWindow({ width: 1440, height: 900 });
      try {
        await page.getByLabel('Start URL').fill(url);
        await page.getByRole('button', { name: 'Start crawl' }).click();
        await page.locator('[data-count]').first().waitFor();
        const { gaps, switches } = await page.evaluate(switchScreens, 20);
        figure('frames a second', gaps.length / 20, '');
        figure('longest gap between frames', Math.max(...gaps), 'ms');
        figure('switching screens, median', median(switches), 'ms', { atMost: 200 });
        figure('switching screens, slowest', Math.max(...switches), 'ms');
      } finally {
        await close();
      }
    }),
};
