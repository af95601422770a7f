import type { Locator } from 'playwright-core';
import { startWindow } from '../../support/window.ts';
import type { BenchCase } from '../harness.ts';
import { largeProject } from '../large-project.ts';

/** From a click to the frame that shows the rows it asked for, timed inside the page. */
function clickToRows(control: Locator): Promise<number> {
  return control.evaluate(async (element: HTMLElement) => {
    const frame = () => new Promise(requestAnimationFrame);
    const start = performance.now();
    element.click();
    do await frame();
    while (!document.querySelector('.grid[aria-busy=false] [data-position] .url'));
    await frame();
    return performance.now() - start;
  });
}

export const benchCase: BenchCase = {
  name: 'window',
  title: 'the window on the generated site, from a click to its rows',
  async run(bench) {
    const { file } = await largeProject(bench, bench.pages);
    const { page, close } = await startWindow({ args: [file], width: 1440, height: 900 });
    const screen = (title: string) => page.getByRole('navigation').getByText(title, { exact: true });
    const heading = (label: string) => page.getByRole('columnheader').getByText(label, { exact: true });
    const choice = (name: string) => page.getByRole('radio', { name });
    const steps = {
      'open Pages': screen('Pages'),
      'sort pages by URL': heading('URL'),
      'sort pages by inlinks': heading('Inlinks'),
      'filter pages by kind': choice('HTML'),
      'open Broken links': screen('Broken links'),
      'sort broken links': heading('Link'),
      'filter broken links': choice('All'),
      'open Links': screen('Links'),
      'sort links by source': heading('Page'),
      'sort links by target': heading('Link'),
      'sort links by verdict': heading('Verdict'),
    };
    try {
      await page.locator('[data-count]').first().waitFor();
      for (const [label, control] of Object.entries(steps))
        bench.figure(label, await clickToRows(control), 'ms', { atMost: 200 });
    } finally {
      await close();
    }
  },
};
