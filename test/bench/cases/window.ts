import type { Locator } from 'playwright-core';
import { startWindow } from '../../support/window.ts';
import type { BenchCase } from '../harness.ts';
import { largeProject } from '../large-project.ts';

const ROWS = '.grid[aria-busy=false] [data-position] .url';

interface Step {
  control: Locator;
  /** Without these it is clicked. */
  choose?: string;
  scrollToEnd?: boolean;
  /** A selector of what the step brings, when that is not the rows of a table. */
  shows?: string;
}

/** From the user's action to the frame that shows what it asked for, timed inside the page. */
function timeStep({ control, ...step }: Step): Promise<number> {
  return control.evaluate(
    async (element: HTMLElement, { choose, scrollToEnd, shows }) => {
      const frame = () => new Promise(requestAnimationFrame);
      const start = performance.now();
      if (choose) {
        element.value = choose;
        element.dispatchEvent(new Event('change', { bubbles: true }));
      } else if (scrollToEnd) {
        element.scrollTop = element.scrollHeight;
        shows = `[aria-rowindex="${element.getAttribute('aria-rowcount')}"] .url`;
      } else element.click();
      do await frame();
      while (!document.querySelector(shows));
      await frame();
      return performance.now() - start;
    },
    { shows: ROWS, ...step },
  );
}

export const benchCase: BenchCase = {
  name: 'window',
  title: 'the window on the generated site, from a click to its rows',
  async run(bench) {
    const { file } = await largeProject(bench, bench.pages);
    const { page, close } = await startWindow({ args: [file], width: 1440, height: 900 });
    const screen = (title: string) => ({
      control: page.getByRole('navigation').getByText(title, { exact: true }),
    });
    const heading = (label: string) => ({
      control: page.getByRole('columnheader').getByText(label, { exact: true }),
    });
    const choice = (name: string) => ({ control: page.getByRole('radio', { name }) });
    const grouping = (choose: string) => ({ control: page.getByLabel('Group'), choose });
    const lastRow = { control: page.locator('.grid'), scrollToEnd: true };
    const steps: Record<string, Step> = {
      'open Pages': screen('Pages'),
      'jump to the last page': lastRow,
      'sort pages by URL': heading('URL'),
      'sort pages by inlinks': heading('Inlinks'),
      'filter pages by kind': choice('HTML'),
      'open Findings': screen('Findings'),
      'jump to the last finding': lastRow,
      'sort findings by URL': heading('URL'),
      'sort findings by detail': heading('Detail'),
      'open Broken links': screen('Broken links'),
      'sort broken links': heading('Link'),
      'sort broken links by text': heading('Text'),
      'filter broken links': choice('All'),
      'group broken links by page': grouping('broken-sources'),
      'sort those pages by title': heading('Page title'),
      'list every broken link': grouping('broken-links'),
      'jump to the last broken link': lastRow,
      'open Links': screen('Links'),
      'jump to the last link': lastRow,
      'sort links by source': heading('Page'),
      'sort links by target': heading('Link'),
      'sort links by verdict': heading('Verdict'),
      'open Redirects': screen('Redirects'),
      'open the overview': { ...screen('Overview'), shows: '.worst-links .url' },
    };
    const atMost = bench.pages > 100_000 ? 300 : 200;
    try {
      await page.locator('[data-count]').first().waitFor();
      for (const [label, step] of Object.entries(steps))
        bench.figure(label, await timeStep(step), 'ms', { atMost });
    } finally {
      await close();
    }
  },
};
