import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { packageRoot } from '../../electron/engine/package-root.ts';
import { cli } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { file, page, site } from '../support/site.ts';

function examples(name, language) {
  const text = readFileSync(join(packageRoot, 'docs', name), 'utf8');
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);
}

/** Answers the function that points an example at a site on loopback. */
async function exampleSite() {
  const server = await site({
    '/': page('Home', '<a href="/about">About us</a><a href="/old">Old</a>'),
    '/about': page('About'),
    '/sitemap.xml': () => file('text/xml', `<urlset><url><loc>${server.url('/about')}</loc></url></urlset>`),
  });
  return (example) => example.replaceAll('https://example.com', server.origin);
}

test.each(examples('library.md', 'js').map((code, index) => [index + 1, code]))(
  'library example %i prints what its comments say',
  async (_, written) => {
    const code = (await exampleSite())(written);
    const cwd = scratch();
    mkdirSync(join(cwd, 'node_modules'));
    symlinkSync(packageRoot, join(cwd, 'node_modules', 'siteloupe'), 'junction');
    writeFileSync(join(cwd, 'example.mjs'), code);
    const { stdout, stderr } = await promisify(execFile)(process.execPath, ['example.mjs'], { cwd });
    const promised = [...code.matchAll(/; \/\/ (.*)$/gm)].map(([, line]) => line);
    expect(promised).not.toEqual([]);
    expect([stdout.split('\n'), stderr]).toEqual([expect.arrayContaining(promised), '']);
  },
);

test('the command line’s examples run, in order', async () => {
  const lines = (await exampleSite())(examples('command-line.md', 'sh').join('')).trim().split('\n');
  const cwd = scratch();
  for (const line of lines) {
    const [command, target] = line.split(' > ');
    const { code, stdout, stderr } = await cli(command.split(' ').slice(1), { cwd });
    if (target) writeFileSync(join(cwd, target), stdout);
    // The example site has a broken link, which a crawl reports with 1.
    expect(code, `${line}\n${stderr}`).toBe(/ crawl http/.test(line) ? 1 : 0);
  }
  expect(readFileSync(join(cwd, 'broken.csv'), 'utf8')).toContain('/old');
});
