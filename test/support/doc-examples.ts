import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { packageRoot } from '../../electron/engine/base/package-root.ts';
import { startCli } from './cli.ts';
import { crawl } from './crawl.ts';
import { scratch } from './scratch.ts';
import { file, page, redirect, site } from './site.ts';
import { workbook } from './workbook.ts';

/** The manual's pages, such as `guide/install`. */
export const MANUAL = readdirSync(join(packageRoot, 'docs'), { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => name.replaceAll('\\', '/').slice(0, -3));

export function blocksOf(name: string) {
  const text = readFileSync(join(packageRoot, 'docs', `${name}.md`), 'utf8').replaceAll('\r\n', '\n');
  return [...text.matchAll(/^```(\w*)\n(.*?)^```/gms)].map(([, language, code]) => ({ language, code }));
}

/** Each command of a page's `sh` blocks, as the arguments that a shell would pass. */
export function commandsOf(name: string): string[][] {
  const lines = blocksOf(name)
    .filter(({ language }) => language === 'sh')
    .flatMap(({ code }) => code.replaceAll('\\\n', '').trim().split('\n'));
  return lines.map((line) => {
    const words = [...line.replace(/\s+# .*/, '').matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)];
    const [program, ...args] = words.map(([, single, double, bare]) => single ?? double ?? bare);
    if (program === 'npx') expect(args.shift()).toBe('siteloupe');
    else expect(program).toBe('siteloupe');
    return args;
  });
}

export const needsBrowser = (args: string[]) => args.some((arg) => /^--(render|hooks)|\.pdf$/.test(arg));

async function exampleSite() {
  const server = await site({
    '/': page('Home', '<h1>Shop</h1><a href="/about">About us</a><a href="/old">Old</a>'),
    '/about': page('About', '<h1>About</h1>'),
    '/company': redirect('/about'),
    '/sitemap.xml': () => file('text/xml', `<urlset><url><loc>${server.url('/about')}</loc></url></urlset>`),
  });
  return server;
}

/** A folder with the files that a page's examples speak of, and sites on loopback for their hosts. */
export async function exampleFolder(name: string, env: Record<string, string> = {}) {
  const [live, staging, cwd] = [await exampleSite(), await exampleSite(), scratch()];
  const local = (text: string) =>
    text.replaceAll(
      /(?:https:\/\/)?(staging\.)?example\.com/g,
      (_, other) => (other ? staging : live).origin,
    );
  const write = (path: string, content) => writeFileSync(join(cwd, path), content);
  write(
    'plan.xlsx',
    workbook([
      ['Old', 'New'],
      ['/company', '/about'],
    ]),
  );
  write('Pages.csv', local('Top pages,Clicks\nhttps://example.com/about,12\n'));
  write('logo.png', readFileSync(join(packageRoot, 'resources', 'icon.png')));
  for (const { code } of blocksOf(name)) {
    const path = /^\/\/ (\S+\.mjs)\n/.exec(code)?.[1];
    if (path) write(path, local(code));
  }
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(packageRoot, join(cwd, 'node_modules', 'siteloupe'), 'junction');

  return {
    cwd,
    /** Makes site.siteloupe: a crawl of staging if `compared`, and then one of the live site. */
    async crawl({ compared = false } = {}) {
      for (const server of compared ? [staging, live] : [live])
        await crawl(server, { file: join(cwd, 'site.siteloupe') });
    },

    async runCommand(written: string[]) {
      const at = written.indexOf('>');
      const args = (at < 0 ? written : written.slice(0, at)).map(local);
      const { child, output, ended } = startCli(args, { cwd, env });
      if (args[0] === 'serve' || args[0] === 'worker') {
        onTestFinished(async () => {
          child.kill();
          await ended;
        });
        return expect.poll(() => output.stderr).toMatch(/at that address|waiting for visits/);
      }
      const { code, stdout, stderr } = await ended;
      if (at >= 0) write(written[at + 1], stdout);
      // The example site has a broken link, which is exit code 1 for whatever meets it first.
      const meetsIt = /^(demo|crawl .*https:|monitor .*https:)/.test(written.join(' '));
      expect(code, `${written.join(' ')}\n${stderr}`).toBe(meetsIt ? 1 : 0);
      if (meetsIt) expect(stdout).toMatch(/404/);
      if (meetsIt && args[0] === 'crawl') expect(stdout).toMatch(/Crawled 2 pages|"pages": 2/);
    },

    /** It must print each line that a comment of its promises. */
    async runScript(written: string) {
      const code = local(written);
      write('example.mjs', code);
      const { stdout, stderr } = await promisify(execFile)(process.execPath, ['example.mjs'], { cwd });
      const promised = [...code.matchAll(/; \/\/ (.*)$/gm)].map(([, line]) => line);
      expect(promised).not.toEqual([]);
      expect([stdout.split('\n'), stderr]).toEqual([expect.arrayContaining(promised), '']);
    },
  };
}
