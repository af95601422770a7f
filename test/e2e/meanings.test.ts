import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { open } from '../support/changing-site.ts';
import { buttonOf, crawlBy, fromMenu } from '../support/controls.ts';
import { crawl } from '../support/crawl.ts';
import { linkedSite } from '../support/linked-site.ts';
import { page as html, links, site } from '../support/site.ts';
import { describeWindow, openScreen, tableRows, windowPerTest } from '../support/window.ts';

describeWindow('screens mean what they show', () => {
  const openWindow = windowPerTest();
  const crawled = async (routes, settings = {}) =>
    (await crawl(await site(routes), { external: false, ...settings })).file;

  test('the graph finds an exact title first, and keeps long names of sections apart', async () => {
    const sections = ['spring', 'autumn'].map(
      (season) => `documentation-for-the-${season}-release-of-our-product`,
    );
    const longer = Array.from({ length: 9 }, (_, index) => `/tea-${index}`);
    const { page } = await openWindow(
      await crawled({
        '/': html('Home', links(...longer, ...sections.flatMap((name) => [`/${name}/a`, `/${name}/b`]))),
        '/tea-8': html('Tea 8', links('/deep/inside/the/shop')),
        '/deep/inside/the/shop': html('Tea'),
        '*': html('Tea and more'),
      }),
    );
    await openScreen(page, 'Graph');
    const drawn = () =>
      page
        .locator('.graph-canvas')
        .evaluate((canvas) => canvas._cyreg.cy.$('.section').map((node) => node.data('label')));
    await expect.poll(async () => new Set(await drawn()).size).toBe(2);
    expect((await drawn()).join()).toMatch(/autumn.*spring|spring.*autumn/s);

    await page.getByRole('combobox', { name: 'Find a page' }).fill('Tea');
    await page.keyboard.press('Enter');
    const path = page.getByRole('list', { name: 'Shortest click path' }).getByRole('button');
    await expect.poll(() => path.allTextContents()).toEqual(['/', '/tea-8', '/deep/inside/the/shop']);
  });

  test('the ticks and sources in Links to add outlast another screen and a restart', async () => {
    const app = await openWindow(await crawled(linkedSite()));
    const { page } = app;
    await openScreen(page, 'Links to add');
    await page.getByLabel('Propose a link to /island/a').uncheck();
    await fromMenu(page, 'Other pages to link /guide/4 from', 'Step two');
    for (const leave of [() => openScreen(page, 'Pages'), () => app.restart()]) {
      await leave();
      await openScreen(page, 'Links to add');
      await page.getByRole('row', { name: /Step four.*Step two.*4 → 3/ }).waitFor();
      expect(await page.getByLabel('Propose a link to /island/a').isChecked()).toBe(false);
    }
  });

  test('a score in the low fifties is red here and in the report, totals agree, and sizes say how they are counted', async () => {
    const file = await crawled(
      {
        '/': html('Home', links('/a', '/gone', '/file.html')),
        '/a': html('A', links('/b', '/gone')),
        '*': html('B'),
        '/gone': { status: 404 },
      },
      { maxDepth: 1, severities: { 'description-missing': 'high' } },
    );
    const { score } = open(file).audit().health;
    expect([score >= 50, score < 55], String(score)).toEqual([true, true]);
    await open(file).clientReport(`${file}.html`);
    expect(readFileSync(`${file}.html`, 'utf8')).toContain('class="gauge critical"');
    const { page } = await openWindow(file);
    const ring = page.getByRole('img', { name: `Health score ${score} of 100: Poor` });
    expect(await ring.getAttribute('class')).toContain('tone-red');
    for (const name of ['Pages 3', 'Pages crawled 3', 'Indexable 3']) await buttonOf(page, name).waitFor();
    await openScreen(page, 'Pages');
    await buttonOf(page, 'Columns').click();
    for (const label of ['Size, uncompressed', 'Size, transferred']) await page.getByText(label).waitFor();
  });

  test('a section that no allowed page links is named, with a button that starts there', async () => {
    const routes = {
      '/': html('Home', links('/help')),
      '/help': html('Help', links('/guides')),
      '/guides': html('Guides'),
    };
    const server = await site(routes);
    const { page } = await openWindow();
    await page.getByLabel('Start URL').fill(server.url());
    await buttonOf(page, 'Rules and settings').click();
    await openScreen(page, 'Rules');
    await buttonOf(page, 'Add rule').click();
    const rule = page.getByRole('group', { name: 'New rule' });
    await rule.getByRole('combobox').first().selectOption({ label: 'Crawl only URLs' });
    await rule.getByLabel('Value').fill('/guides');
    await crawlBy(page, () => buttonOf(page, 'Start crawl').click());
    await openScreen(page, 'Overview');
    await page.getByText('Nothing under /guides was crawled').waitFor();
    await crawlBy(page, () => buttonOf(page, 'Start at /guides').click());
    await openScreen(page, 'Pages');
    await expect.poll(() => tableRows(page)).toMatchObject([{ Title: 'Guides' }]);
  });

  test('a site that answers 502 is called failing, and its error and an open export stay with its project', async () => {
    const [down, good] = [await site({ '*': { status: 502 } }), await crawled({ '/': html('Good') })];
    const { page } = await openWindow(good);
    await page.getByLabel('Start URL').fill(down.url());
    await buttonOf(page, 'Start crawl').click();
    await crawlBy(
      page,
      () => page.getByRole('dialog').getByText('New project', { exact: true }).click(),
      /Failed|Finished/,
    );
    await page.getByText(/502/).first().waitFor();
    expect(await page.getByRole('main').innerText()).not.toMatch(/(ignor|turn off|without).{0,20}robots/i);

    await openScreen(page, 'Pages');
    await buttonOf(page, 'Export…').click();
    await page.getByRole('dialog').waitFor();
    // As when a project's file is double-clicked, or another window opens it.
    const other = await page.context().newPage();
    await other.goto(page.url());
    await fromMenu(other, /^Project:/, basename(good, '.siteloupe'));
    await other.close();
    await buttonOf(page, `Project: ${basename(good, '.siteloupe')}`).waitFor();
    expect([await page.getByRole('dialog').count(), await page.getByText(/502/).count()]).toEqual([0, 0]);
  });

  test('a search of stored pages shows its progress and can be cancelled', async () => {
    const paths = Array.from({ length: 150 }, (_, index) => `/${index}`);
    const long = '<p>Some <b>words</b> &amp; more.</p>'.repeat(8000);
    const { page } = await openWindow(
      await crawled({ '/': html('Home', links(...paths)), '*': html('Long', long) }, { sampleJunk: false }),
    );
    await openScreen(page, 'Search pages');
    await page.getByLabel('Text to find').fill('nowhere');
    await buttonOf(page, 'Search').click();
    await page.getByText(/^\d+ stored pages read/).waitFor();
    await buttonOf(page, 'Cancel').click();
    await page.getByText('Which pages mention it?').waitFor();
  });
});
