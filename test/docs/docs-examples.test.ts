import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../electron/engine/base/package-root.ts';
import { readLaunch } from '../../electron/main/arguments.ts';
import { cli } from '../support/cli.ts';
import { blocksOf, commandsOf, exampleFolder, MANUAL, needsBrowser } from '../support/doc-examples.ts';
import { scratch } from '../support/scratch.ts';

// What needs a browser or Redis is run by this file's two namesakes.
const PAGES = MANUAL.filter((page) => page.includes('/'));

const blocksIn = (...languages: string[]) =>
  PAGES.flatMap((page) =>
    blocksOf(page).map((block, index) => ({ page, number: index + 1, ...block })),
  ).filter(({ language }) => languages.includes(language));

test('every example is in a language that is run here', () => {
  expect(blocksIn('sh', 'js', 'json', 'jsonc')).toHaveLength(PAGES.flatMap(blocksOf).length);
});

test.each(blocksIn('js').filter(({ page }) => page !== 'reference/browser'))(
  'block $number of $page prints what its comments say',
  async ({ page, code }) => (await exampleFolder(page)).runScript(code),
);

test.each(blocksIn('json', 'jsonc'))('block $number of $page is a config file', async ({ code }) => {
  const path = join(scratch(), 'site.json');
  writeFileSync(path, code);
  const { stdout, stderr } = await cli(['crawl', '--config', path, '--print-config']);
  expect(stderr).toBe('');
  const keys = [...code.matchAll(/^ {2}"(\w+)"/gm)].map(([, key]) => key);
  expect(keys).not.toEqual([]);
  expect(Object.keys(JSON.parse(stdout))).toEqual(expect.arrayContaining(keys));
});

const plainCommands = (page: string) => commandsOf(page).filter((args) => !needsBrowser(args));

test.each(PAGES.filter((page) => page !== 'reference/workers' && plainCommands(page).length > 0))(
  'the commands of %s run, in order',
  async (page) => {
    const folder = await exampleFolder(page);
    const commands = plainCommands(page);
    if (commands[0][1] === 'site.siteloupe') await folder.crawl({ compared: page === 'guide/over-time' });
    for (const args of commands) await folder.runCommand(args);
    if (page === 'reference/command-line')
      expect(readFileSync(join(folder.cwd, 'broken.csv'), 'utf8')).toContain('/old');
  },
);

test('the installed app takes each system’s line as a command', () => {
  const text = readFileSync(join(packageRoot, 'docs', 'guide', 'install.md'), 'utf8');
  const lines = [...text.matchAll(/((?:--\S+ )?-- monitor [^`]+)`/g)].map(([, args]) => args.split(' '));
  expect(lines.map((args) => readLaunch(args, '.'))).toEqual(
    Array(3).fill({ mode: 'command', args: ['monitor', 'shop.siteloupe'] }),
  );
});
