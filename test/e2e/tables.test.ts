import { expect, test } from 'vitest';
import { bakeryForSuite } from '../support/bakery-site.ts';
import { addFilter, buttonOf } from '../support/controls.ts';
import {
  describeWindow,
  downloaded,
  expectAccessible,
  openScreen,
  tableRows,
  windowPerTest,
} from '../support/window.ts';

describeWindow('tables', () => {
  const openWindow = windowPerTest();
  const suite = bakeryForSuite();
  const { file } = suite;

  const column = async (page, name) => (await tableRows(page)).map((row) => row[name]);

  test('filter, select and export what they show', async () => {
    const { page } = await openWindow(file);
    await buttonOf(page, 'Pages 6').waitFor();
    await buttonOf(page, 'Pages crawled 6').click();
    await addFilter(page, 'URL', 'starts with', '/p/');
    await expect.poll(() => column(page, 'URL')).toEqual(['/p/tart', '/p/cake', '/p/bun']);
    await openScreen(page, 'Overview');
    await openScreen(page, 'Pages');
    await page.getByRole('radio', { name: 'Headings' }).click();
    await expect
      .poll(() => tableRows(page))
      .toMatchObject(Array(3).fill({ H2: 'Zutaten und Preis', H2s: '2' }));
    await page.getByRole('radio', { name: 'Titles' }).click();
    await expect.poll(() => column(page, 'Title length')).toEqual(['4', '4', '3']);
    await expectAccessible(page);

    await buttonOf(page, 'Export…').click();
    const { bytes } = await downloaded(page, () => buttonOf(page, 'Export').click());
    expect(bytes.toString().trim().split(/\r?\n/)[0]).toBe('url,title,title_length,title_pixels,indexable');

    const cell = (text) => page.getByRole('gridcell').filter({ hasText: text }).first();
    await cell('/p/tart').click();
    await page.keyboard.press('ControlOrMeta+a');
    await cell('/p/cake').click({ modifiers: ['ControlOrMeta'] });
    await page.getByText('2 selected').waitFor();
    await buttonOf(page, 'Clear').click();

    for (let time = 0; time < 2; time++) {
      await buttonOf(page, 'Views').click();
      await buttonOf(page, 'Save this view…').click();
      await page.getByLabel('Name', { exact: true }).fill('Products');
      await buttonOf(page, 'Save view').click();
    }
    await page
      .getByRole('dialog', { name: 'Replace “Products”?' })
      .getByRole('button', { name: 'Cancel' })
      .click();

    await openScreen(page, 'Broken links');
    await addFilter(page, 'Verdict', 'is', 'Suspect');
    await page.getByRole('radio', { name: /Suspect/, checked: true }).waitFor();
    await page.getByRole('radio', { name: /Broken/ }).click();
    await page.getByLabel('Group').selectOption('Every link');
    await cell('second').click();
    await page.getByRole('tab', { name: 'Source' }).click();
    await buttonOf(page, '2 of 2').waitFor();

    await page.keyboard.press('ControlOrMeta+k');
    await page.keyboard.type('tart');
    await page.getByRole('option', { name: /Tart/ }).waitFor();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText('/p/bun');
    await page.keyboard.press('Enter');
    await expect.poll(() => page.locator('.inspector .url').first().innerText()).toMatch(/bun$/);

    await openScreen(page, 'Sitemaps');
    await page.getByRole('radio', { name: 'Listed URLs' }).click();
    await expect.poll(() => column(page, 'Not indexable because')).toEqual(['', 'Status is not 200']);
  });

  test('one switch narrows the screens and the exports to a segment, and stored pages can be searched', async () => {
    const { page } = await openWindow(file);
    await openScreen(page, 'Segments');
    await buttonOf(page, 'Add segment…').click();
    await page.getByLabel('Name').fill('Shop');
    await page.getByLabel('Value').fill('/p');
    await expectAccessible(page);
    await buttonOf(page, 'Save segment').click();
    await expect
      .poll(() => tableRows(page))
      .toContainEqual(expect.objectContaining({ Segment: 'Shop', URLs: '4', Pages: '3' }));
    const { Findings: findings } = (await tableRows(page)).find((row) => row.Segment === 'Shop');

    await page.getByLabel('Segment', { exact: true }).selectOption('Shop');
    await buttonOf(page, `Findings ${findings}`).waitFor();
    await openScreen(page, 'Overview');
    await buttonOf(page, 'Pages crawled 3').waitFor();
    await expectAccessible(page);
    await openScreen(page, 'Fix list');
    await page.getByRole('list', { name: 'Fixes' }).getByText('/p/gone').first().waitFor();
    expect(await page.getByRole('list', { name: 'Fixes' }).innerText()).not.toContain('/blog/gone');
    await openScreen(page, 'Graph');
    await page.getByRole('img', { name: /^Link graph of 4 nodes/ }).waitFor();
    await openScreen(page, 'Broken links');
    await expect.poll(() => column(page, 'Link')).toEqual(['/p/gone']);
    await buttonOf(page, 'Export…').click();
    await page.getByRole('radio', { name: 'Everything' }).click();
    const { bytes } = await downloaded(page, () => buttonOf(page, 'Export').click());
    expect(bytes.toString().trim().split('\n')).toHaveLength(2);

    await buttonOf(page, 'Show the whole site').click();
    await openScreen(page, 'Search pages');
    suite.server.requests.length = 0;
    await page.getByLabel('Text to find').fill('020 7946 0000');
    await buttonOf(page, 'Search').click();
    await expect.poll(() => column(page, 'URL')).toEqual(['/blog/one']);
    await page.getByRole('radio', { name: 'HTML source' }).click();
    await buttonOf(page, 'Search').click();
    await expect.poll(() => column(page, 'URL')).toEqual(['/blog/two']);
    expect(suite.server.requests).toEqual([]);
    await expectAccessible(page);
  });
});
