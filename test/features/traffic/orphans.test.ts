import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../../electron/engine/index.ts';
import { overview } from '../../../electron/engine/reports/overview/overview.ts';
import { audited, canonical, inProject, sitemap } from '../../support/audit-site.ts';
import { cli } from '../../support/cli.ts';
import { beginCrawl, crawl } from '../../support/crawl.ts';
import { startBrowserHost } from '../../support/hosts.ts';
import { scratch } from '../../support/scratch.ts';
import { links, page, site } from '../../support/site.ts';

function open(file) {
  const project = openProject(file);
  onTestFinished(() => project.close());
  return project;
}

function trafficFile(rows) {
  const path = join(scratch(), 'Pages.csv');
  writeFileSync(path, `Page,Clicks,Impressions,Position\n${rows.join('\n')}\n`);
  return path;
}

/** A shop with a dead link on every page, imported traffic, and its possible orphans not yet checked. */
async function shopWithTraffic() {
  const menu = links('/', '/shop', '/dead');
  const shop = page('Shop', menu).replace('</head>', `${canonical('/shop')}</head>`);
  const server = await site({
    '/': page('Home', menu),
    '/shop': shop,
    '/shop?from=mail': shop,
    '/shop?utm_source=x': shop,
    '/campaign': page('Campaign', menu),
  });
  server.routes['/sitemap.xml'] = sitemap(['/', '/shop', '/listed'].map(server.url));
  const crawled = await crawl(server);
  const project = open(crawled.file);
  await project.importTraffic(
    trafficFile([
      '/,20000,1,1',
      '/shop,100,10,2',
      '/shop?utm_source=x,20,10,4',
      '/shop?from=mail,3,20,7',
      '/campaign?gclid=1,70,1,1',
      '/retired,9000,1,1',
      '/listed,500,1,1',
    ]),
  );
  return { server, crawled, project };
}

const CHECK_ORPHANS = {
  library: (file) => open(file).checkOrphans(),
  'command line': async (file) =>
    JSON.parse((await cli(['traffic', file, '--check-orphans', '--json'])).stdout),
  async window(path) {
    const { api, close } = await startBrowserHost(scratch());
    onTestFinished(close);
    await api.call('project.open', { path });
    return api.call('traffic.checkOrphans', { crawlId: 1 });
  },
};

test.each(Object.keys(CHECK_ORPHANS))(
  'checking orphans in the %s gives a copy’s figures to its canonical, and puts a visited 404 first',
  async (host) => {
    const { server, crawled } = await shopWithTraffic();
    expect(crawled.page('/shop').traffic_clicks).toBe(120);
    expect(await CHECK_ORPHANS[host](crawled.file)).toMatchObject({ unknown: 0, orphans: 1, broken: 2 });
    expect(crawled.page('/shop')).toMatchObject({ traffic_clicks: 123, traffic_position: 5 });
    expect(crawled.page('/shop?from=mail')).toMatchObject({ traffic_clicks: null, orphan: false });
    expect(audited(crawled).found('orphan-page')).toEqual(['/campaign']);
    expect(audited(crawled).found('url-tracking-parameters')).toEqual([]);

    const [first, second, ...others] = crawled.rows('fixes');
    expect(first).toMatchObject({
      action: 'Restore or redirect it',
      target: server.url('/retired'),
      traffic_clicks: 9000,
      reason: 'Not found (404). Clicks in Pages.csv: 9,000',
    });
    expect(second).toMatchObject({
      action: first.action,
      target: server.url('/listed'),
      traffic_clicks: 500,
    });
    // The living pages have 20,193 clicks between them.
    expect(Math.max(...others.map((fix) => fix.traffic_clicks))).toBe(20_193);
    expect(others.find(({ check }) => check === 'sitemap-url-unusable').traffic_clicks).toBe(0);
  },
);

test('checked possible orphans stay in the next crawl, and unchecked ones are not asked for', async () => {
  const { server, crawled, project } = await shopWithTraffic();
  await crawl(server, { file: crawled.file });
  expect(server.hits('/campaign')).toBe(0);
  await project.checkOrphans();
  const next = await crawl(server, { file: crawled.file });
  expect(audited(next).found('orphan-page')).toEqual(['/campaign']);
  expect(next.rows('fixes')[0].target).toBe(server.url('/retired'));
  expect(project.compare().counts).toMatchObject({ removed: 0, fixed: 0, new: 0, 'not-rechecked': 0 });
});

test.each([
  ['limited by scope', '/products/', { scope: 'folder' }, 'Only a part of the site was crawled.'],
  [
    'limited by a rule',
    '/products/',
    { includePaths: ['/products'] },
    'Only a part of the site was crawled.',
  ],
  ['started at a mistyped path', '/prodcts/', {}, 'The start URL gave no page to follow links from.'],
  ['capped', '/', { maxPages: 2 }, expect.stringContaining('The crawl did not reach')],
])(
  'a crawl that was %s names no orphan and no link to add, and says why',
  async (_, start, settings, why) => {
    const server = await site({
      '/': page('Home', links('/products/', '/about')),
      '/about': page('About', links('/', '/products/hat')),
      '/products/': page('Products', links('/')),
      '/products/hat': page('Hat', links('/')),
    });
    server.routes['/sitemap.xml'] = sitemap(['/products/hat', '/', '/about', '/products/'].map(server.url));
    const crawled = await crawl(server.url(start), settings);
    expect(audited(crawled).check('orphan-page')).toMatchObject({ state: 'not-checked', note: why });
    expect(crawled.rows('pages').filter(({ orphan }) => orphan)).toEqual([]);
    expect(inProject(crawled, (db) => overview({ db, crawlId: 1 })).orphansNotChecked).toEqual(why);

    const project = open(crawled.file);
    await project.importTraffic(trafficFile(['/products/hat,5,1,1']));
    expect(await project.checkOrphans()).toMatchObject({ orphans: 0, orphansNotChecked: why });
    expect(project.linkProposals()).toMatchObject({ proposals: [], notChecked: why });
    await expect(project.saveLinkProposals(join(scratch(), 'links.xlsx'))).rejects.toThrow('not checked');
  },
);

test('the command line says that links to add were not checked after a failed crawl', async () => {
  const server = await site({});
  await server.close();
  const { file, run } = beginCrawl(server, { retries: 0 });
  await run.done.catch(() => {});
  expect((await cli(['proposals', file])).stdout).toBe('Links to add: not checked. No page was read.\n');
});

test('a login page that only a sitemap’s redirect leads to is no orphan', async () => {
  const form = '<form><input type="password"></form>';
  const server = await site({
    '/': page('Home'),
    '/members': { status: 302, headers: { location: '/login' } },
    '/login': page('Log in', form).replace('</head>', '<meta name="robots" content="noindex"></head>'),
    '/lone': page('Lone'),
  });
  server.routes['/sitemap.xml'] = sitemap(['/members', '/lone'].map(server.url));
  const pages = [...open((await crawl(server)).file).rows('pages')].filter(({ title }) => title);
  expect(Object.fromEntries(pages.map(({ title, orphan }) => [title, orphan]))).toEqual({
    Home: false,
    'Log in': false,
    Lone: true,
  });
});
