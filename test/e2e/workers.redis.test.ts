import { expect, onTestFinished, test } from 'vitest';
import { startCli } from '../support/cli.ts';
import { numbered } from '../support/crawl.ts';
import { startRedis } from '../support/redis.ts';
import { page as html, links, site } from '../support/site.ts';
import { crawlStatus, describeWindow, expectAccessible, openScreen, startWindow } from '../support/window.ts';

describeWindow('the Workers card', () => {
  test('names each worker with its rate while the crawl runs, and goes when it ends', async () => {
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const server = await site({
      '/': html('Home', links(...numbered(5), '/held')),
      ...Object.fromEntries(numbered(5).map((path) => [path, html(path)])),
      '/held': () => released.then(() => html('Held')),
    });
    const redis = await startRedis();
    onTestFinished(redis.stop);
    const workers = [1, 2].map(() => startCli(['worker', '--redis', redis.url, '--allow-private']));
    onTestFinished(async () => {
      for (const { child } of workers) child.kill('SIGKILL');
      await Promise.all(workers.map(({ ended }) => ended));
    });
    const { page, errors, close } = await startWindow();
    onTestFinished(close);

    await page.getByRole('button', { name: 'Rules and settings' }).click();
    await openScreen(page, 'Settings');
    await page.getByLabel('Redis address', { exact: true }).fill(redis.url);
    await page.getByLabel('Start URL').fill(server.url());
    await page.getByRole('button', { name: 'Start crawl' }).click();

    const card = page.getByRole('region', { name: 'Workers' });
    await expect
      .poll(() => card.getByRole('listitem').allTextContents())
      .toEqual(
        expect.arrayContaining(
          workers.map(({ child }) => expect.stringMatching(`:${child.pid} +\\d+\\.\\d URLs/s$`)),
        ),
      );
    await expectAccessible(page);
    release();
    await crawlStatus(page).getByText('Finished').waitFor();
    await card.waitFor({ state: 'detached' });
    expect(errors).toEqual([]);
  });
});
