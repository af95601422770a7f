import { expect, test, vi } from 'vitest';
import { menuTemplate } from '../../electron/main/menu.ts';
import { createStandIn } from '../support/electron-stand-in.ts';
import { file, site } from '../support/site.ts';

const { electron, seen, answers } = createStandIn('');
vi.doMock('electron', () => electron);
const { updateCheck } = await import('../../electron/main/updates.ts');

const menuItem = (address) =>
  menuTemplate({ checkForUpdates: updateCheck(() => undefined, {}, address) }, {})
    .flatMap(({ submenu }) => submenu ?? [])
    .find(({ id }) => id === 'updates');
const release = (tag_name, html_url = 'https://releases.invalid/new') =>
  file('application/json', JSON.stringify({ tag_name, html_url }));

test('a build that does not know where its releases are has no “Check for Updates”', () => {
  expect(menuItem(undefined)).toBeUndefined();
});

test.each([
  [release('v10.0.0'), 'Siteloupe 10.0.0 is available.', ['https://releases.invalid/new']],
  [release('v0.0.9'), 'There is no newer release.', []],
  [release('v10.0.0', 'file:///bin/sh'), 'the answer describes no release', []],
  [{ status: 403 }, 'answered 403', []],
])('“Check for Updates” asks only when clicked: %#', async (answer, message, opened) => {
  const server = await site({ '/latest': answer });
  const item = menuItem(server.url('/latest'));
  expect(server.requests).toEqual([]);
  answers.button = 0;
  await item.click();
  expect([seen.messages.splice(0), seen.opened.splice(0), server.requests.length]).toEqual([
    [expect.stringContaining(message)],
    opened,
    1,
  ]);
});
