import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildSections, ownEnd, type Section } from '../../../electron/engine/features/graph/sections.ts';

const site = (paths: string[]) =>
  buildSections(
    paths.map((path) => `https://site.test${path}`),
    paths.indexOf('/'),
  );
const many = (count: number, name: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => name(at));
const sizes = ({ children }: Section) =>
  Object.fromEntries(children.map(({ label, from, to }) => [label, to - from]));
const everySection = (section: Section): Section[] => [section, ...section.children.flatMap(everySection)];
const nodeCount = (section: Section) => ownEnd(section) - section.from + section.children.length;

test('folders become sections, with their front page, and a folder of one page is that page', () => {
  const { root } = site([
    '/',
    '/blog',
    '/blog/a',
    '/blog/b',
    '/about/',
    '/a/b/c/1',
    '/a/b/c/2',
    '/go?to=/x/1',
    '/go?to=/x/2',
  ]);
  expect(sizes(root)).toEqual({ 'blog/': 3, 'a/b/c/': 2 });
  expect(ownEnd(root)).toBe(4);
});

test('posts with copies of themselves are grouped as posts, and not as a section each', () => {
  const posts = many(40, (at) => `/brewing-coffee${at}/`);
  const copies = posts.slice(0, 20).flatMap((post) => [`${post}?replytocom=1`, `${post}?replytocom=2`]);
  const { root } = site([
    '/',
    '/tag/a/',
    '/tag/b/',
    '/shop/',
    '/about/',
    '/help/',
    '/jobs/',
    ...posts,
    ...copies,
  ]);
  expect(sizes(root)).toEqual({ 'brewing-*': 80, 'tag/': 2 });
});

test('a huge flat folder is grouped by the start of its names', () => {
  const { root } = site([
    '/',
    '/sql.html',
    ...many(40, (at) => `/sql-command${at}.html`),
    ...many(20, (at) => `/catalog-pg-table${at}.html`),
    ...many(35, (at) => `/word${at}.html`),
  ]);
  expect(sizes(root)).toEqual({
    'sql-*': 41,
    'catalog-pg-*': 20,
    'word0 – word17': 18,
    'word18 – word34': 17,
  });
});

test('names with nothing in common are cut into runs, numbers in their order', () => {
  const { root } = site(many(120, (at) => `/item-${at + 1}`));
  expect(Object.keys(sizes(root))).toEqual([
    'item-1 – item-30',
    'item-31 – item-60',
    'item-61 – item-90',
    'item-91 – item-120',
  ]);
});

test('a site that lives in one folder, or on one of its origins, opens on what is in there', () => {
  const docs = ['api', 'guide'].flatMap((folder) => many(20, (at) => `/v3/${folder}/${at}`));
  expect(sizes(site(['/', ...docs]).root)).toEqual({ 'v3/api/': 20, 'v3/guide/': 20 });
  const urls = [...docs.map((path) => `https://site.test${path}`), 'http://site.test/old'];
  expect(Object.values(sizes(buildSections(urls).root))).toEqual([20, 20]);
});

test('name groups that begin with the same separator keep different names', () => {
  const names = ['?56', '?56_x', '?56-y', '?', '??', '?-', '?56-z', '?_', ...many(26, String)];
  const { root } = site(names.map((name) => `/${name}`));
  expect(Object.keys(sizes(root)).sort()).toEqual(['?*', '?56*']);
});

test('thousands of small folders stay within what can be drawn', () => {
  const { root } = site(many(6000, (at) => `/shop/item${at >> 1}/${at % 2 ? 'reviews' : ''}`));
  expect(Math.max(...everySection(root).map(nodeCount))).toBeLessThanOrEqual(36);
});

test('every URL lies in exactly one place, and no section shows too much or shares its id', () => {
  const word = fc.oneof(
    fc.constantFrom('a', 'blog', 'sql-', 'index.html', '/', '/', '?', '-', '_x'),
    fc.nat(60).map(String),
  );
  const paths = fc.uniqueArray(
    fc.array(word, { maxLength: 6 }).map((words) => `/${words.join('')}`),
    { maxLength: 900, size: 'max' },
  );
  fc.assert(
    fc.property(paths, (list) => {
      const { root, order } = site(list);
      expect(order.toSorted((a, b) => a - b)).toEqual(list.map((_, at) => at));
      const sections = everySection(root);
      expect(new Set(sections.map(({ id }) => id)).size).toBe(sections.length);
      for (const section of sections) {
        const held = section.children.reduce(
          (sum, { from, to }) => sum + to - from,
          ownEnd(section) - section.from,
        );
        expect(held).toBe(section.to - section.from);
        expect(nodeCount(section)).toBeLessThanOrEqual(36);
      }
    }),
    { seed: 5, numRuns: 60, endOnFailure: true },
  );
});
