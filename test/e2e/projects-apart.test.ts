import { expect, test } from 'vitest';
import { bakeryForSuite } from '../support/bakery-site.ts';
import { buttonOf, crawlBy, fromMenu, setSetting } from '../support/controls.ts';
import { page as html, site } from '../support/site.ts';
import {
  describeWindow,
  downloaded,
  expectAccessible,
  openScreen,
  tableRows,
  windowPerTest,
} from '../support/window.ts';

describeWindow('several clients in one window', () => {
  const openWindow = windowPerTest();
  const suite = bakeryForSuite();
  const { file } = suite;

  const hostOf = ({ origin }) => new URL(origin).host;
  const logins = ({ requests }) => [...new Set(requests.map(({ headers }) => headers.authorization))];
  const choice = (page, name) => page.getByRole('dialog').getByRole('button', { name });

  test('a login typed for a staging copy goes there with the other settings, and never to the live site', async () => {
    const staging = await site({ '/': html('Staging') });
    const { page } = await openWindow(file);
    await openScreen(page, 'Settings');
    await setSetting(page, 'Basic authentication', 'live:one');
    await page.getByLabel('Start URL').fill(staging.url());
    await setSetting(page, 'Basic authentication', 'staging:two');
    await setSetting(page, 'Delay', '5ms');
    await expect
      .poll(() => page.getByLabel('Login is for', { exact: true }).inputValue())
      .toBe(hostOf(staging));

    await buttonOf(page, 'Start crawl').click();
    await page.getByRole('dialog', { name: /is another site/ }).waitFor();
    await expectAccessible(page);
    await crawlBy(page, () => choice(page, /^New project, with these settings/).click());
    expect(logins(staging)).toEqual([`Basic ${btoa('staging:two')}`]);
    await openScreen(page, 'Settings');
    expect(await page.getByLabel('Delay', { exact: true }).inputValue()).toBe('5ms');

    // Typing the live address offers its project, which has its own login back.
    suite.server.requests.length = 0;
    await page.getByLabel('Start URL').fill(suite.server.url());
    await buttonOf(page, 'Start crawl').click();
    await choice(page, /^Crawl in “bakery”/).click();
    await buttonOf(page, /^Crawl 2/).waitFor();
    await page.getByRole('status', { name: 'Crawl status' }).getByText('Finished').waitFor();
    expect(logins(suite.server)).toEqual([`Basic ${btoa('live:one')}`]);

    await openScreen(page, 'Settings');
    await setSetting(page, 'Login is for', 'other.test');
    suite.server.requests.length = 0;
    await buttonOf(page, 'Crawl again').click();
    await crawlBy(page, () => buttonOf(page, 'Crawl without it').click());
    expect(logins(suite.server)).toEqual([undefined]);
  });

  test('a list has a screen and a report of its own, and draws no other client into the project', async () => {
    const other = await site({ '/': html('Other client') });
    const { page } = await openWindow(file);
    const listed = [
      suite.server.url('/p/gone'),
      suite.server.url('/moved'),
      other.url('/nothing'),
      suite.server.url('/p/gone'),
    ];
    await fromMenu(page, /^Project:/, 'Check a list');
    await page
      .getByLabel('URLs', { exact: true })
      .fill(`oops\n${listed.slice(0, 3).join(',')}\n${listed[3]}`);
    await page.getByText('Line 1: oops').waitFor();
    await crawlBy(page, () => buttonOf(page, 'Check 4 URLs').click());

    await page.getByRole('heading', { name: 'URL list' }).waitFor();
    await expect
      .poll(() => tableRows(page))
      .toMatchObject([
        { URL: '/p/gone', Verdict: 'Broken', 'Not indexable because': 'Status is not 200' },
        { URL: '/moved', Verdict: 'OK', 'Final URL': '/blog/two', 'Final status': '200' },
        { URL: listed[2], Verdict: 'Broken' },
        { URL: '/p/gone', Verdict: 'Broken' },
      ]);
    await expectAccessible(page);
    await buttonOf(page, 'Export…').click();
    const { bytes } = await downloaded(page, () => buttonOf(page, 'Export').click());
    expect(
      bytes
        .toString()
        .trim()
        .split('\n')
        .slice(1)
        .map((line) => line.split(',')[1]),
    ).toEqual(listed);

    await openScreen(page, 'Overview');
    await buttonOf(page, 'Pages crawled 6').waitFor();
    await page.getByLabel('Start URL').fill(other.url());
    await buttonOf(page, 'Start crawl').click();
    await choice(page, /^New project Starts/).click();
    await buttonOf(page, `Project: ${hostOf(other)}`).waitFor();
  });

  test('nothing of one project shows under another, and a failed attempt is marked', async () => {
    const closed = await site({});
    await closed.close();
    const other = await site({ '/': html('Other client') });
    const { page } = await openWindow(file);
    await openScreen(page, 'Extraction');
    await buttonOf(page, 'Add rule…').click();
    await page.getByLabel('Column name').fill('Price');
    await page.getByLabel('CSS selector or XPath').fill('.price');
    await buttonOf(page, 'Save rule').click();
    await openScreen(page, 'Pages');
    await buttonOf(page, 'Price').click();
    await page.getByLabel('Search', { exact: true }).fill('tart');
    await expect.poll(() => tableRows(page)).toHaveLength(1);

    await page.getByLabel('Start URL').fill(other.url());
    await buttonOf(page, 'Start crawl').click();
    await crawlBy(page, () => choice(page, /^New project Starts/).click());
    await openScreen(page, 'Pages');
    await expect.poll(() => tableRows(page)).toMatchObject([{ Title: 'Other client' }]);
    await page.getByLabel('Start URL').fill('half-typed');

    // Every frame is watched while the project changes under an open table.
    await page.evaluate(() => {
      window.mixed = [];
      new MutationObserver(() => {
        const isBakery = document.querySelector('.project-menu')?.textContent === 'bakery';
        const text = document.querySelector('main')?.textContent ?? '';
        if (text.includes(isBakery ? 'Other client' : 'Tart')) window.mixed.push(text);
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    await fromMenu(page, /^Project:/, 'bakery');
    await buttonOf(page, 'Project: bakery').waitFor();
    expect(await page.getByLabel('Start URL').inputValue()).toBe(suite.server.url());
    await openScreen(page, 'Pages');
    await expect.poll(() => tableRows(page)).toMatchObject([{ Title: 'Tart' }]);
    expect(await page.evaluate('mixed')).toEqual([]);

    await fromMenu(page, /^Project:/, 'New project');
    await page.getByRole('heading', { name: 'Recent projects' }).waitFor();
    await page.getByLabel('Start URL').fill(closed.url());
    await crawlBy(page, () => buttonOf(page, 'Start crawl').click(), 'Failed');
    await page.getByText('Check the address and its port').waitFor();
    await openScreen(page, 'Broken links');
    await page.getByRole('heading', { name: 'Not checked' }).waitFor();
    await fromMenu(page, /^Project:/, 'New project');
    await page
      .getByRole('listitem')
      .filter({ hasText: hostOf(closed) })
      .getByText('Crawl failed')
      .waitFor();
    expect(await page.getByText('Crawl failed').count()).toBe(1);
  });

  test('a start that hangs, fails or speaks no https says what to do', async () => {
    let answer = () => {};
    const held = new Promise((resolve) => {
      answer = () => resolve({ status: 500 });
    });
    const server = await site({ '/': () => held });
    const { page } = await openWindow();
    await page.getByLabel('Start URL').fill(server.url());
    await buttonOf(page, 'Start crawl').click();
    await page
      .getByRole('main')
      .getByText(/No page from .* after \d+ s/)
      .waitFor();
    await page.getByLabel('Start URL').press('Enter');
    answer();
    await page.getByText('answered 500. The site is failing').waitFor();
    await buttonOf(page, 'Crawl again').waitFor();
    expect(await page.getByText('already running').count()).toBe(0);
    await openScreen(page, 'Broken links');
    await page.getByRole('heading', { name: 'Not checked' }).waitFor();

    server.routes['/'] = html('Back');
    await page.getByLabel('Start URL').fill(server.url().replace('http:', 'https:'));
    await crawlBy(page, () => buttonOf(page, 'Start crawl').click(), 'Failed');
    await openScreen(page, 'Fix list');
    await page.getByRole('list', { name: 'Fixes' }).waitFor();
    expect(await page.getByRole('main').innerText()).not.toMatch(/renew|certificate/i);
    await openScreen(page, 'Overview');
    await crawlBy(page, () => buttonOf(page, 'Crawl with http://').click());
  });
});
