import { exec } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { lastCronCommand, standInSchedulers } from '../support/schedulers.ts';
import { page as html, links, site } from '../support/site.ts';
import {
  crawlInWindow,
  describeWindow,
  expectAccessible,
  openScreen,
  startWindow,
  tableRows,
} from '../support/window.ts';

describeWindow('the Monitor screen', () => {
  test('sets up monitoring, tells of a link that broke, and shows the schedule', async () => {
    const server = await site({
      '/': html('Home', links('/prices', '/about')),
      '/prices': html('Prices'),
      '/about': html('About'),
    });
    const { page, errors, close } = await startWindow();
    onTestFinished(close);
    await crawlInWindow(page, server.url());
    await openScreen(page, 'Monitor');
    delete server.routes['/prices'];
    await page.getByRole('button', { name: 'Start monitoring' }).click();
    await page.getByText('1 newly broken link').waitFor();
    await page.getByRole('button', { name: 'Show', exact: true }).click();
    await expect
      .poll(() => tableRows(page))
      .toMatchObject([{ URL: '/prices', Detail: expect.stringMatching(/^404/) }]);

    const status = page.getByRole('region', { name: 'Monitor status' });

    await status.getByRole('button', { name: '3', exact: true }).click();
    await expect.poll(() => tableRows(page)).toHaveLength(3);
    expect(await page.getByLabel('Run while Siteloupe is open').isChecked()).toBe(true);
    await expectAccessible(page);

    // Nothing is due for a day, and a check that hangs can be stopped.
    const checkAll = page.getByRole('button', { name: 'Check everything now' });
    let hanging = 0;
    server.routes['/about'] = (_, response) => {
      hanging++;
      response.on('close', () => hanging--);
      return undefined;
    };
    await checkAll.click();
    await expect.poll(() => hanging).toBe(1);
    await page.getByRole('button', { name: 'Stop', exact: true }).click();
    await expect.poll(() => hanging).toBe(0);
    delete server.routes['/about'];
    await checkAll.click();
    await page.getByText('1 newly broken link: /about').waitFor();

    const hook = await site({ '*': { status: 204 } });
    await status.getByRole('button', { name: 'Add a webhook' }).click();
    await page.getByLabel('Webhook', { exact: true }).fill(hook.url());
    await page.keyboard.press('Enter');
    await openScreen(page, 'Monitor');
    await status.getByRole('button', { name: 'Send a test' }).click();
    await page.getByText('took a test message in the json format').waitFor();

    for (const path of Object.keys(server.routes)) server.routes[path] = { status: 502 };
    server.routes['*'] = { status: 502 };
    await checkAll.click();
    await status.getByText('The site has been down since').waitFor();
    const entry = page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: /^Monitor/ });
    await expect.poll(() => entry.textContent()).toBe('Monitor 3');
    await status.getByRole('button', { name: 'Mark as read' }).click();
    await expect.poll(() => entry.textContent()).toBe('Monitor ');

    expect(errors).toEqual([]);
  });

  test.runIf(process.platform === 'linux')(
    'registers with the system’s scheduler, shows its last run, and leaves it with the project',
    async () => {
      const system = standInSchedulers();
      const server = await site({ '/': html('Home') });
      const { page, errors, close } = await startWindow();
      onTestFinished(close);
      await crawlInWindow(page, server.url());
      await openScreen(page, 'Monitor');
      await page.getByRole('button', { name: 'Start monitoring' }).click();
      const press = (name) => page.getByRole('button', { name }).click();
      await press('Run while closed: off');
      await press('Turn on');
      await page.getByText('It has not started a run yet.').waitFor();
      await expectAccessible(page);

      const runJob = async (flags = '') => {
        await page.keyboard.press('Escape');
        await new Promise((resolve) => exec(lastCronCommand(system.read()).replace(/ #.*/, flags), resolve));
        await press('Run while closed');
      };
      await runJob();
      await page.getByText(/The last run, .*: No page was due/).waitFor();
      await runJob(' --hooks missing.js');
      await page.getByText(/The last run, .*, failed: .*missing\.js/).waitFor();
      await press('Turn off');
      await expect.poll(system.read).toBe('');
      await press('Turn on');
      await expect.poll(system.read).toContain('--scheduled');
      await page.keyboard.press('Escape');

      await press(/^Project:/);
      await page.getByRole('menuitem', { name: 'Delete…' }).click();
      await page.getByRole('button', { name: /^Delete/ }).click();
      await expect.poll(system.read).toBe('');
      expect(errors).toEqual([]);
    },
  );
});
