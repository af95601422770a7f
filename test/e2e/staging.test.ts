import { expect, onTestFinished, test } from 'vitest';
import { page as html, links, site } from '../support/site.ts';
import { crawlInWindow, describeWindow, openScreen, startWindow } from '../support/window.ts';

describeWindow('a staging copy', () => {
  test('has its rules tried before the crawl, is told from the live site, and is then read as it', async () => {
    const live = await site({ '*': html('Live') });
    const copyOf = (path: string) =>
      html(path, links('/', '/about')).replace(
        '</head>',
        `<link rel="canonical" href="${live.url(path)}"></head>`,
      );
    const copy = await site({ '/': copyOf('/'), '/about': copyOf('/about') });
    const { page, errors, close } = await startWindow();
    onTestFinished(close);

    await page.getByLabel('Start URL').fill(copy.url());
    await page.getByRole('button', { name: 'Rules and settings' }).click();
    await page.getByLabel('URL to test').fill('/about');
    await page.getByRole('region', { name: 'Test a URL' }).locator('.badge').getByText('Crawled').waitFor();

    await crawlInWindow(page, copy.url());
    await openScreen(page, 'Overview');
    await page.getByText('No page is indexable').waitFor();
    await page.getByRole('button', { name: `Read ${new URL(live.origin).host} as this site` }).click();
    await page.getByRole('button', { name: 'Indexable 2' }).waitFor();
    expect(await page.getByText('No page is indexable').count()).toBe(0);
    expect(errors).toEqual([]);
  });
});
