import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../support/assistant.ts';
import { links, site } from '../support/site.ts';
import { crawlInWindow, describeWindow, expectAccessible, startWindow } from '../support/window.ts';

describeWindow('Connect an assistant', () => {
  test('shows a configuration that starts the server, for the open project or for all', async () => {
    const server = await site({ '/': links('/gone') });
    const { page, errors, close } = await startWindow();
    onTestFinished(close);
    await crawlInWindow(page, server.url());
    await page.getByRole('button', { name: /^Project:/ }).click();
    await page.getByRole('menuitem', { name: 'Connect an assistant…' }).click();
    const shown = async () =>
      JSON.parse(await page.getByLabel('Configuration').inputValue()).mcpServers.siteloupe;
    const one = await connect(await shown());
    await expectAccessible(page);
    const { project, broken } = await one.data('summary');
    expect(broken.targets).toMatchObject([{ url: server.url('/gone') }]);
    expect(
      await one.refusal('summary', { project: project.replace('.siteloupe', '-2.siteloupe') }),
    ).toContain('outside');

    await page.getByLabel(/^All projects/).check();
    await expect.poll(async () => (await shown()).args.join()).not.toContain('.siteloupe');
    const all = await connect(await shown());
    expect((await all.data('list_projects')).projects).toMatchObject([{ project }]);
    expect(errors).toEqual([]);
  });
});
