// Does the jobs of docs/guide on the demo site. `npm run screenshots` runs it in the mode that keeps the pictures.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { packageRoot } from '../../electron/engine/base/package-root.ts';
import { startDemoCopy } from '../support/demo-copy.ts';
import { redirect } from '../support/site.ts';
import {
  type AppWindow,
  crawlInWindow,
  describeWindow,
  downloaded,
  openScreen,
  startWindow,
  tableRows,
} from '../support/window.ts';
import { workbook } from '../support/workbook.ts';

const docs = join(packageRoot, 'docs', 'guide');
const guide = readdirSync(docs)
  .flatMap((name) => (name.endsWith('.md') ? readFileSync(join(docs, name), 'utf8') : []))
  .join('\n');

describeWindow('the auditor’s guide', () => {
  let app: AppWindow;
  let page: AppWindow['page'];
  let demo: Awaited<ReturnType<typeof startDemoCopy>>;
  const taken: string[] = [];
  /** The words of the controls, headings and badges that the window has shown on the way. */
  const seen = new Set<string>();

  beforeAll(async () => {
    [demo, app] = await Promise.all([startDemoCopy(), startWindow({ width: 1100, height: 700 })]);
    page = app.page;
  });
  afterEach(() => expect(app.errors).toEqual([]));
  afterAll(() => Promise.all([app?.close(), demo?.close()]));

  async function look() {
    const texts = await page
      .locator('button, label, option, h1, h2, [role=menuitem], .badge')
      .evaluateAll((found) =>
        found.flatMap((one) => [one, ...one.children].map((part) => part.textContent).concat(one.ariaLabel)),
      );
    for (const text of texts) if (text) seen.add(text.replace(/ [\d,]+$/, '').trim());
  }

  async function press(name: string) {
    const button = page.getByRole('button', { name, exact: true }).first();
    await button.waitFor();
    await look();
    await button.click();
  }

  async function picture(name: string, { notices = false, of = page } = {}) {
    await look();
    taken.push(`${name}.png`);
    if (import.meta.env.MODE !== 'screenshots') return;
    await page.mouse.move(0, 0);
    await page.evaluate(() => document.activeElement.blur());
    // Counts arrive apart from the rows, so the window is at rest when two pictures are alike.
    const style = notices ? '' : '.toasts { display: none }';
    const take = () => of.screenshot({ path: join(docs, `${name}.png`), style });
    let last = await take();
    const isAtRest = async () => {
      await setTimeout(1000);
      const before = last;
      last = await take();
      return last.equals(before);
    };
    await expect.poll(isAtRest).toBe(true);
  }

  const rows = () => expect.poll(() => tableRows(page));

  async function sendBrokenLinkReport() {
    await page.getByLabel('Start URL').waitFor();
    await look();
    await crawlInWindow(page, demo.site.url());
    await page.getByRole('button', { name: /^Project:/ }).click();
    await page.getByRole('menuitem', { name: 'Rename…' }).click();
    await page.getByLabel('Name', { exact: true }).fill('Fernhill Cycles');
    await press('Rename');

    await openScreen(page, 'Broken links');
    await page.getByRole('row', { name: /choosing-a-lock/ }).click();
    await page.getByText('Probably meant').waitFor();
    await press('Show in source');
    await page.locator('.source mark').waitFor();
    await picture('window');

    await page.getByRole('radio', { name: /^Unverified/ }).click();
    await page.getByRole('row', { name: /\/trade\// }).click();
    await page.getByRole('tab', { name: 'Details' }).click();
    const [tab] = await Promise.all([page.context().waitForEvent('page'), press('Open and confirm by eye')]);
    await tab.close();
    await press('It works');
    await rows().toHaveLength(1);

    await openScreen(page, 'Overview');
    await press('Client report…');
    const { bytes } = await downloaded(page, () => press('Save report'));
    await look();
    await page.keyboard.press('Escape');
    const report = await page.context().newPage();
    await report.setContent(String(bytes));
    await report.getByRole('heading', { name: 'Broken links', exact: true }).evaluate((heading) => {
      heading.scrollIntoView();
      scrollBy(0, -24);
    });
    expect(await report.locator('body').textContent()).toContain('/blog/choosing-a-lock-updated');
    await picture('guide-report', { of: report });
    await report.close();
  }

  async function proposeLinksToOrphans() {
    await openScreen(page, 'Links to add');
    await page.getByText(/links would give 2 orphans a way in and bring 2 pages closer/).waitFor();
    await picture('guide-links');
    await page.getByTitle(demo.site.url('/guides/wheels/spokes')).click();
    await page.getByRole('region', { name: 'Inspector' }).getByRole('button', { name: 'Graph' }).click();
    await page.getByRole('list', { name: 'Shortest click path' }).waitFor();
    await page.getByRole('tab', { name: 'What if' }).click();
    await page.getByRole('list', { name: 'Good pages to link it from' }).waitFor();
    await look();
  }

  async function showWhatWasFixed() {
    const { routes } = demo.site;
    routes['/pricing-2023'] = redirect('/pricing');
    routes['/blog/choosing-a-lock'] = redirect('/blog/choosing-a-lock-updated');
    routes['/downloads/price-list.pdf'] = {
      headers: { 'content-type': 'application/pdf' },
      body: '%PDF-1.7',
    };
    await openScreen(page, 'Fix list');
    await press('Verify fixes');
    await page.getByRole('radio', { name: /^Fixed/, checked: true }).waitFor();
    await rows().toContainEqual(expect.objectContaining({ URL: '/pricing-2023', Change: 'Fixed' }));
    await page.getByRole('region', { name: 'Trend' }).waitFor();
    await picture('guide-changes');
  }

  async function checkRedirectPlan() {
    const buffer = workbook([
      ['Old URL', 'New URL'],
      ['/pricing-2023', '/pricing'],
      ['/blog/choosing-a-lock', '/blog/choosing-a-lock-updated'],
      ['/services/areas', '/contact'],
      ['/news/2019/tyres', '/blog/tyre-pressure'],
      ['/about/jobs/apply', '/about/jobs'],
      ['/shop/cargo-bike', '/shop/market-cargo'],
    ]);
    await openScreen(page, 'Redirect plan');
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press('Import a plan…')]);
    await chooser.setFiles({ name: 'relaunch.xlsx', mimeType: 'application/octet-stream', buffer });
    await rows().toMatchObject(
      ['OK', 'OK', 'Temporary', 'Chain', 'Sent to home page', 'No redirect'].map((Result) => ({ Result })),
    );
    await page.getByText('2 of 6 as planned').waitFor();
    await page.getByRole('row', { name: /services\/areas/ }).click();
    await page.getByRole('alert').getByText('make it a 301 or 308').waitFor();
    await picture('guide-plan');
  }

  async function monitorLinks() {
    await openScreen(page, 'Monitor');
    await press('Start monitoring');
    await page.getByText(/nothing newly broken/).waitFor();
    await page.getByRole('heading', { name: 'Nothing has changed' }).waitFor();
    await press('Run while closed: off');
    await page.getByRole('dialog').waitFor();
    await look();
    await page.keyboard.press('Escape');

    demo.site.routes['/guides/brakes'] = { status: 404 };
    await press('Check everything now');
    const alert = page.locator('.toast', { hasText: '1 newly broken link: /guides/brakes' });
    await alert.waitFor();
    await rows().toContainEqual(expect.objectContaining({ What: 'Broken', URL: '/guides/brakes' }));
    await expect.poll(() => page.locator('.toast').count()).toBe(1);
    await picture('guide-monitor', { notices: true });
    await alert.getByRole('button', { name: 'Show' }).click();
    await rows().toHaveLength(1);
    await page.getByLabel('Run while Siteloupe is open').uncheck();
    await press('Intervals');
    await page.getByLabel('Longest interval').waitFor();
    await look();
  }

  async function crawlOneSection() {
    await openScreen(page, 'Rules');
    for (const [action, condition, value] of [
      ['Crawl only URLs', 'whose path starts with', '/guides'],
      ['Skip URLs', 'whose path starts with', '/guides/wheels'],
      ['Skip URLs', 'with the parameter', 'utm_source'],
    ]) {
      await press('Add rule');
      const rule = page.getByRole('group', { name: 'New rule' });
      await rule.getByLabel('Action').selectOption('Rewrite URLs');
      await look();
      await rule.getByLabel('Action').selectOption(action);
      await rule.getByLabel('Condition').selectOption(condition);
      await rule.getByLabel('Value').fill(value);
      await press('Apply');
    }
    await page
      .getByRole('group', { name: 'Rule 2' })
      .getByRole('button', { name: /^\d+ URLs?$/ })
      .waitFor();
    expect(await page.getByLabel('Crawl /shop').isChecked()).toBe(false);
    await page.getByRole('radio', { name: 'Strip' }).first().waitFor();
    await picture('guide-rules');
  }

  /** Shows the controls of the jobs that have tests of their own. */
  async function lookAround() {
    const screens = ['Findings', 'Segments', 'Search pages', 'Extraction', 'Own checks', 'Speed and access'];
    for (const screen of [...screens, 'Traffic', 'Server logs', 'Redirect map', 'Settings']) {
      await openScreen(page, screen);
      await look();
    }
    await openScreen(page, 'Fix list');
    await press('Why and how');
    await page.getByRole('button', { name: 'Copy as ticket' }).waitFor();
    await look();
    await openScreen(page, 'Broken links');
    await page.getByRole('radio', { name: /^Broken/ }).click();
    await page.getByRole('gridcell').first().click();
    await look();
    await openScreen(page, 'Findings');
    for (const openMenu of [
      () => page.getByRole('gridcell').first().click({ button: 'right' }),
      () => page.getByRole('button', { name: /^Project:/ }).click(),
    ]) {
      await openMenu();
      await page.getByRole('menuitem').first().waitFor();
      await look();
      await page.keyboard.press('Escape');
    }
  }

  // The guide is one story, in which each job starts from the project that the job before it left.
  test('can be followed to its end, names only controls that were shown, and has just the pictures that were taken', {
    timeout: 600_000,
  }, async () => {
    await sendBrokenLinkReport();
    await proposeLinksToOrphans();
    await lookAround();
    await showWhatWasFixed();
    await checkRedirectPlan();
    await monitorLinks();
    await crawlOneSection();

    const named = [...guide.matchAll(/\*\*(.+?)\*\*/g)].map(([, words]) => words);
    expect(named.length).toBeGreaterThan(30);
    expect(named.filter((words) => !seen.has(words))).toEqual([]);
    const shown = [...guide.matchAll(/!\[.*?\]\((.+?)\)/g)].map(([, file]) => file);
    expect(shown.sort()).toEqual(taken.sort());
    expect(
      readdirSync(docs)
        .filter((file) => file.endsWith('.png'))
        .sort(),
    ).toEqual(taken);
  });
});
