import { expect, test } from 'vitest';
import { bakeryForSuite } from '../support/bakery-site.ts';
import { addRule, buttonOf, crawlBy, fromMenu, ruleValues, setSetting } from '../support/controls.ts';
import { seeded } from '../support/site-model.ts';
import { describeWindow, openScreen, tableRows, windowPerTest } from '../support/window.ts';

describeWindow('edits', () => {
  const openWindow = windowPerTest();
  const suite = bakeryForSuite();
  const { file } = suite;

  const rule = (page, place) => page.getByRole('group', { name: `Rule ${place}`, exact: true });
  const toastUndo = (page, text) =>
    page.locator('.toast').filter({ hasText: text }).getByRole('button', { name: 'Undo' });

  test('a rule is neither lost nor mistaken for another', async () => {
    const { page } = await openWindow(file);
    await openScreen(page, 'Rules');
    await addRule(page, '/blog, /p');
    await page.getByText('looks like several values').waitFor();
    await buttonOf(page, 'Crawl again').click();
    await page.getByText('A rule cannot be used').waitFor();

    await page.getByRole('group', { name: 'New rule' }).getByLabel('Value').fill('/blog');
    await page.getByRole('heading', { name: 'The next crawl' }).click();
    suite.server.requests.length = 0;
    await crawlBy(page, () => buttonOf(page, 'Crawl again').click());
    expect(suite.server.paths()).toContain('/p/tart');
    expect(suite.server.paths()).not.toContain('/blog/one');

    await openScreen(page, 'Rules');
    for (const value of ['/a', '/b', '/c', '*/feed']) await addRule(page, value);
    await buttonOf(page, 'Apply').click();
    await expect.poll(() => ruleValues(page)).toEqual(['/blog', '/a', '/b', '/c', '*/feed']);
    await rule(page, 1).getByLabel('Condition').focus();
    await rule(page, 1).getByLabel('Condition').selectOption('that contain');
    await rule(page, 3).getByLabel('Remove the rule').click();
    await expect.poll(() => ruleValues(page)).toEqual(['/a', '/c', '*/feed', '/blog']);
    await rule(page, 1).getByLabel('Remove the rule').dblclick({ delay: 60 });
    await expect.poll(() => ruleValues(page)).toEqual(['/c', '*/feed', '/blog']);

    await fromMenu(page, 'Presets', 'WordPress');
    await expect.poll(() => ruleValues(page)).toContain('*/wp-admin');
    await fromMenu(page, 'Presets', 'WordPress');
    await expect.poll(() => ruleValues(page)).toEqual(['/c', '*/feed', '/blog']);

    await openScreen(page, 'Links');
    await page.getByRole('radio', { name: 'External URLs' }).click();
    await page.getByRole('gridcell').filter({ hasText: '/p/x' }).first().click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Exclude this folder' }).click();
    await openScreen(page, 'Rules');
    await addRule(page, '/later');
    await buttonOf(page, 'Apply').click();
    await expect
      .poll(() => ruleValues(page))
      .toEqual(['/c', '*/feed', '/later', '/blog', String.raw`^https?://elsewhere\.invalid/p(/|$)`]);
    await toastUndo(page, 'elsewhere.invalid/p').click();
    await expect.poll(() => ruleValues(page)).toEqual(['/c', '*/feed', '/later', '/blog']);
  });

  test('undo keeps to its screen and restores a password, and no crawl starts on a bad setting', async () => {
    const app = await openWindow(file);
    const { page } = app;
    const field = (label) => page.getByLabel(label, { exact: true });
    const undo = () => page.locator('.screen-header').getByRole('button', { name: 'Undo' });
    await openScreen(page, 'Settings');
    for (const login of ['me:first', 'me:second']) {
      await setSetting(page, 'Basic authentication', login);
      await expect.poll(() => field('Basic authentication').inputValue()).toMatch(/^[*:]+$/);
    }
    await openScreen(page, 'Rules');
    expect(await undo().isDisabled()).toBe(true);
    await openScreen(page, 'Settings');
    await undo().click();

    await field('Delay').fill('soon');
    await openScreen(page, 'Overview');
    await buttonOf(page, 'Start crawl').click();
    await page.getByText(/^Delay must be .* Correct it in Settings/).waitFor();
    await openScreen(page, 'Settings');
    await field('Delay').press('Escape');
    await crawlBy(page, () => buttonOf(page, 'Start crawl').click());
    expect(suite.server.requests.at(-1).headers.authorization).toBe(`Basic ${btoa('me:first')}`);

    await app.restart();
    await openScreen(page, 'Settings');
    await page.getByText('This computer did not keep it').waitFor();
    expect(await field('Basic authentication').inputValue()).toBe('');

    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      fromMenu(page, 'Config file', 'Load'),
    ]);
    const buffer = Buffer.from('{"extractions": ["price=.price["]}');
    await chooser.setFiles({ name: 'siteloupe.json', mimeType: 'application/json', buffer });
    await page.getByText('is not a CSS selector that can be used').waitFor();
  });

  test('an own check survives a restart unsaved and follows a renamed column, and a note can be edited', async () => {
    const app = await openWindow(file);
    const { page } = app;
    await openScreen(page, 'Extraction');
    await buttonOf(page, 'Add rule…').click();
    await page.getByLabel('Column name').fill('Price');
    await page.getByLabel('CSS selector or XPath').fill('//p[@class="price"]');
    await page.getByLabel('Read it as').selectOption('number');
    const previewed = () => page.getByRole('table', { name: 'Preview' }).getByRole('cell').allInnerTexts();
    await expect.poll(async () => (await previewed()).slice(0, 3).sort()).toEqual(['1299', '80', '9.5']);
    await buttonOf(page, 'Save rule').click();
    await page.getByRole('columnheader', { name: 'Price' }).waitFor();

    await openScreen(page, 'Own checks');
    const condition = page.getByRole('group', { name: 'Condition 2' });
    await condition.getByLabel('Column').selectOption({ label: 'Price' });
    await condition.getByLabel('Test').selectOption({ label: 'is more than' });
    await condition.getByLabel('Value').fill('10');
    await page.getByLabel('Name').fill('Dear');
    await page.getByRole('status', { name: 'Matches' }).getByText('2 URLs').waitFor();
    await app.restart();
    await openScreen(page, 'Own checks');
    await buttonOf(page, 'Save check').click();
    await buttonOf(page, 'Dear 2').waitFor();

    await openScreen(page, 'Extraction');
    await buttonOf(page, 'Edit Price').click();
    await page.getByLabel('Column name').fill('Cost');
    await buttonOf(page, 'Save rule').click();
    await page.getByRole('columnheader', { name: 'Cost' }).waitFor();
    await openScreen(page, 'Findings');
    await buttonOf(page, 'Dear 2').click();
    await expect
      .poll(() => tableRows(page))
      .toMatchObject([{ Detail: 'Cost: 1299' }, { Detail: 'Cost: 80' }]);

    await page.getByRole('gridcell').filter({ hasText: '/p/bun' }).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Accept…' }).click();
    await page.getByLabel('Note').fill('Frist');
    await buttonOf(page, 'Accept').click();
    await openScreen(page, 'Marks');
    await page.getByRole('gridcell').filter({ hasText: 'Frist' }).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Edit note…' }).click();
    expect(await page.getByLabel('Note', { exact: true }).inputValue()).toBe('Frist');
    await page.getByLabel('Note', { exact: true }).fill('First');
    await buttonOf(page, 'Save note').click();
    await expect.poll(() => tableRows(page)).toMatchObject([{ Note: 'First' }]);
  });

  // EDIT_SEEDS=2,3 plays others. An even seed plays before the first crawl, when there is no project yet.
  test.each((process.env.EDIT_SEEDS ?? '1,2').split(',').map(Number))(
    'random edits, undos, screen changes and restarts lose nothing, with seed %i',
    async (seed) => {
      const { pick } = seeded(seed);
      const app = await openWindow(seed % 2 ? file : undefined);
      const { page } = app;
      const enter = () => (seed % 2 ? undefined : buttonOf(page, 'Rules and settings').click());
      const model = { Rules: [] as string[], Settings: '3' };
      let past = { Rules: [], Settings: [] };
      const retries = page.getByLabel('Retries', { exact: true });
      const shown = { Rules: () => ruleValues(page), Settings: () => retries.inputValue() };
      async function visit(screen) {
        await openScreen(page, screen);
        await expect.poll(shown[screen]).toEqual(model[screen]);
      }
      function change(screen, value) {
        past[screen].push(model[screen]);
        model[screen] = value;
      }
      const leave = () => pick([() => openScreen(page, 'Extraction'), () => page.keyboard.press('Enter')])();
      const steps = {
        async add(step) {
          await visit('Rules');
          await addRule(page, `/r${step}`);
          await pick([
            () =>
              page
                .getByRole('heading', { name: 'The next crawl' })
                .click()
                .then(() => openScreen(page, 'Extraction')),
            leave,
          ])();
          change('Rules', [...model.Rules, `/r${step}`]);
          await visit('Rules');
        },
        async remove() {
          const gone = pick(model.Rules);
          if (!gone) return;
          await visit('Rules');
          await rule(page, model.Rules.indexOf(gone) + 1)
            .getByLabel('Remove the rule')
            .click();
          change(
            'Rules',
            model.Rules.filter((value) => value !== gone),
          );
        },
        async type(step) {
          await visit('Settings');
          await retries.fill(String(step + 4));
          await leave();
          change('Settings', String(step + 4));
        },
        async undo() {
          const screen = pick(['Rules', 'Settings']);
          if (past[screen].length === 0) return;
          await openScreen(page, 'Extraction');
          await visit(screen);
          await buttonOf(page, 'Undo').click();
          model[screen] = past[screen].pop();
        },
        async restart() {
          await visit('Rules');
          await visit('Settings');
          await app.restart();
          await enter();
          past = { Rules: [], Settings: [] };
        },
      };
      await enter();
      for (let step = 0; step < 12; step++)
        await steps[pick(['add', 'add', 'add', 'remove', 'type', 'type', 'undo', 'undo', 'restart'])](step);
      await steps.restart();
      await visit('Rules');
      await visit('Settings');
      expect(model).not.toEqual({ Rules: [], Settings: '3' });
    },
  );
});
