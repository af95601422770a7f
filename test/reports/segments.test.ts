import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { is } from '../../shared/table.ts';
import { startBakery } from '../support/bakery-site.ts';
import { open, reportText } from '../support/changing-site.ts';
import { cli } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';

async function crawledBakery(settings = {}) {
  const server = await startBakery();
  onTestFinished(server.close);
  const { file } = await crawl(server, { external: false, ...settings });
  const project = open(file);
  const paths = (report, query, key = 'url') =>
    [...project.rows(report, query)].map((row) => row[key].replace(server.origin, ''));
  return { server, file, project, paths };
}

test('a URL is in the first own segment that fits, or else in that of its template or role', async () => {
  const { project, paths, file } = await crawledBakery({ segments: ['Cakes:pattern=cake$', 'Shop=/p'] });
  expect(paths('pages', { segment: 'Cakes' })).toEqual(['/p/cake']);
  expect(paths('pages', { segment: 'Shop' })).toEqual(['/p/tart', '/p/bun', '/p/gone']);
  expect(paths('pages', { segment: 'Files' })).toEqual(['/cake.png']);
  expect(paths('broken-targets', { segment: 'Shop' }, 'link_url')).toEqual(['/p/gone']);
  expect([...project.rows('fixes', { segment: 'Cakes' })]).toContainEqual(
    expect.objectContaining({
      check: 'image-alt-missing',
      pages_affected: 1,
      example_url: expect.stringMatching(/cake$/),
    }),
  );
  expect(paths('images', { segment: 'Cakes' })).toEqual(['/cake.png']);
  expect(() => project.count('pages', { segment: 'Shoop' })).toThrow(
    /no segment "Shoop"; its segments are .*Shop/,
  );

  const segments = [...project.rows('segments')];
  expect(segments.reduce((sum, { urls }) => sum + urls, 0)).toBe(project.count('pages'));
  for (const { segment, findings, critical } of segments) {
    const filters = [is('marked', false), is('repeat', false)];
    expect([findings, critical], segment).toEqual([
      project.count('findings', { segment, filters }),
      project.count('findings', { segment, filters: [...filters, is('severity', 'critical')] }),
    ]);
    for (const { name } of project.reports())
      expect([...project.rows(name, { segment })], name).toHaveLength(project.count(name, { segment }));
  }

  const report = await reportText(project, { segment: 'Shop' });
  expect(report).toMatch(/covers only “Shop”.*\/p\/gone/s);
  expect(report).not.toContain('/blog/');
  await project.sitemap(`${file}.xml`, { segment: 'Cakes' });
  expect(readFileSync(`${file}.xml`, 'utf8').match(/<loc>/g)).toHaveLength(1);

  await project.graph(`${file}.json`, { segment: 'Shop' });
  const { nodes, edges } = JSON.parse(readFileSync(`${file}.json`, 'utf8'));
  expect([nodes.map(({ title }) => title), edges]).toEqual([['Bun', 'Tart'], []]);
  await cli(['monitor', file, '--all']);
  expect(paths('monitor-pages', { segment: 'Cakes' })).toEqual(['/p/cake']);

  project.setSegments(['Blog=/blog']);
  const exported = await cli([
    'export',
    file,
    '--report',
    'pages',
    '--segment',
    'Blog',
    '--columns',
    'path,segment',
    '--out',
    '-',
  ]);
  expect(exported.stdout.trim().split(/\r?\n/).sort()).toEqual([
    '/blog/gone,Blog',
    '/blog/one,Blog',
    '/blog/two,Blog',
    'path,segment',
  ]);
  expect(() => project.count('pages', { segment: 'Shop' })).toThrow('no segment');
});

test('stored pages are searched in their text or their source, and a URL filter takes a path', async () => {
  const { project, paths, file } = await crawledBakery();
  expect(project.search('020 7946 0000')).toMatchObject({ searched: 6, found: 1 });
  expect([...project.rows('page-search')]).toMatchObject([
    { matches: 1, excerpt: expect.stringContaining('Call 020 7946 0000.') },
  ]);
  const { stdout } = await cli(['search', file, 'CLASS="price"', '--source', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ found: 3, pages: [{ title: 'Tart' }, {}, {}] });
  expect(() => project.search('  ')).toThrow('Give the text');

  expect(paths('pages', { filters: [is('url', '/p/bun')] })).toEqual(['/p/bun']);
  const external = { column: 'link_url', operator: 'starts-with', value: 'elsewhere.invalid/p' };
  expect(paths('links', { filters: [external] }, 'link_url')).toEqual(['https://elsewhere.invalid/p/x']);
});

test('a value is extracted by XPath, and sorts as a number or a date', async () => {
  const { project, paths } = await crawledBakery();
  project.extract([
    'price:number=//p[contains(text(), "ab")]',
    'day:date=time',
    'image=//img/@src',
    'h2s:number=count(//h2)',
  ]);
  const filters = [{ column: 'custom_price', operator: 'not-empty' }];
  const sorted = (column) => paths('pages', { filters, sort: { column, descending: false } });
  expect(sorted('custom_price')).toEqual(['/p/tart', '/p/bun', '/p/cake']);
  expect(sorted('custom_day')).toEqual(['/p/bun', '/p/tart', '/p/cake']);
  expect([...project.rows('pages', { filters })][0]).toMatchObject({
    custom_price: 9.5,
    custom_day: '2024-03-03',
    custom_image: '/cake.png',
    custom_h2s: 2,
  });
  expect(() => project.extract(['a=//p['])).toThrow('is not an XPath');
});
