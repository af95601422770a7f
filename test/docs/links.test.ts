import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../electron/engine/base/package-root.ts';
import { MANUAL } from '../support/doc-examples.ts';

const README = join(packageRoot, 'README.md');
const PAGES = MANUAL.map((page) => join(packageRoot, 'docs', `${page}.md`));

const matchesIn = (file, pattern) =>
  [...readFileSync(file, 'utf8').matchAll(pattern)].map(([, found]) => found);
const anchorsOf = (file) =>
  matchesIn(file, /^#+ (.*)/gm).map((title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
const linksOf = (file) =>
  matchesIn(file, /\]\(((?!https?:)[^)]+)\)/g).map((link) => {
    const [path, anchor] = link.split('#');
    return { from: file, to: path ? join(dirname(file), path) : file, anchor };
  });

test('every link of the manual leads to a page and a heading that exist', () => {
  const works = ({ to, anchor }) => existsSync(to) && (!anchor || anchorsOf(to).includes(anchor));
  expect([README, ...PAGES].flatMap(linksOf).filter((link) => !works(link))).toEqual([]);
});

test('the README lists every page', () => {
  expect(linksOf(README).map(({ to }) => to)).toEqual(expect.arrayContaining(PAGES));
});
