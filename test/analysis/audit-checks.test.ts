import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { serveDemo } from '../../electron/engine/features/demo/serve-demo.ts';
import { reaudit } from '../../electron/engine/project/reaudit.ts';
import { crawlSummary } from '../../electron/engine/store/summary.ts';
import { CHECK_IDS, CHECK_IDS_BY_CATEGORY, type CheckId } from '../../shared/audit/check-ids.ts';
import { type ConfigInput, parseConfig } from '../../shared/config.ts';
import { pageCases, urlCases } from '../support/audit-cases.ts';
import {
  audited,
  canonical,
  inProject,
  meta,
  type PageParts,
  secureSite,
  sitemap,
  soundPage,
  title,
} from '../support/audit-site.ts';
import { type Crawled, crawl, results, scratchProject } from '../support/crawl.ts';
import { DEMO_FINDINGS } from '../support/demo-faults.ts';
import { crawlPlantedSite } from '../support/planted-site.ts';
import { scratch } from '../support/scratch.ts';
import { file, links, page, type Route, site } from '../support/site.ts';
import { caFile } from '../support/tls.ts';
import { describeWindow } from '../support/window.ts';

const again = (crawled: Crawled, settings: ConfigInput) => {
  inProject(crawled, (db) => reaudit(db, crawled.summary.id, parseConfig(settings)));
  return audited(crawled);
};

/** A faultless HTTPS site of three pages that link each other, but for what is given. */
async function smallSite({ home = {} as PageParts, routes = {} as Record<string, Route>, days = 90 } = {}) {
  const served = await secureSite({}, days);
  const paths = ['/', '/map', '/about'];
  for (const path of paths)
    served.routes[path] = soundPage(served.url(path), { nav: links(...paths), ...(path === '/' && home) });
  Object.assign(served.routes, { '/sitemap.xml': sitemap(paths.map((path) => served.url(path))) }, routes);
  return crawl(served.url(), { caFile: caFile(), retries: 0, slowResponseMs: '10m' });
}

const HOST_CHECKS: CheckId[] = [
  'home-page-noindex',
  'robots-unusable',
  'ai-crawlers-blocked',
  'sitemap-missing',
  'sitemap-invalid',
  'sitemap-too-large',
  'certificate-problem',
];
const RENDERED: [CheckId, script: string][] = [
  ['rendered-title-differs', 'document.title = "Changed"'],
  ['rendered-canonical-differs', 'document.querySelector("link").href = "/"'],
  ['rendered-robots-differ', 'document.querySelector("meta").content = "noindex"'],
  ['rendered-links-differ', 'document.body.insertAdjacentHTML("beforeend", "<a href=/>Home</a>")'],
  ['script-error', 'missing()'],
  ['script-redirect', 'history.replaceState(null, "", "/")'],
  ['link-not-crawlable', 'document.body.insertAdjacentHTML("beforeend", "<a onclick=go()>Offer</a>")'],
  ['request-failed', 'fetch("/api/none")'],
];

it('has a case below for every check', () => {
  const origins = { own: '', plain: '', other: '' };
  const tabled = Object.keys({ ...pageCases(origins), ...urlCases(origins) });
  // These have their cases in audit-folder.test.ts, crawl/cut-off-pages.test.ts, and the tests of Google, of logs and of measuring.
  const elsewhere = [
    'link-missing-base-path',
    'page-cut-off',
    ...CHECK_IDS_BY_CATEGORY.Search,
    ...CHECK_IDS_BY_CATEGORY.Measurements,
  ];
  const alone = ['slow-response', 'link-to-private-host', ...HOST_CHECKS, ...RENDERED.map(([id]) => id)];
  expect([...tabled, ...alone, ...elsewhere].sort()).toEqual(CHECK_IDS.toSorted());
});

it('reports each planted fault, and spares its near miss', async () => {
  const { own, cases, crawled } = await crawlPlantedSite();
  const { found, summary } = audited(crawled);
  const known = new Set(
    [...crawled.rows('pages'), ...crawled.rows('external-urls')].map(({ url }) =>
      String(url).replace(own.origin, ''),
    ),
  );
  for (const [id, [bad, ok]] of Object.entries(cases)) {
    expect.soft(found(id), id).toContain(bad);
    expect.soft(found(id), id).not.toContain(ok);
    expect.soft(known, id).toContain(ok);
  }
  expect(found('soft-404')).toContain('/to-home/deep');
  expect(found('canonical-target-unusable')).toContain('/canonicalised/ok');
  expect(found('home-page-noindex')).toEqual([]);
  expect(summary.checks.filter(({ state }) => state === 'error')).toEqual([]);
});

it('finds nothing on a clean site, and tells large and expiring from their thresholds', async () => {
  const robots = file(
    'text/plain',
    'User-agent: *\nDisallow: /admin/\n\nUser-agent: GPTBot\nDisallow: /drafts/',
  );
  const crawled = await smallSite({ routes: { '/robots.txt': robots }, days: 31.5 });
  const { findings, summary, check } = audited(crawled);
  expect([findings, crawled.rows('fixes'), summary.health.score]).toEqual([[], [], 100]);
  for (const id of HOST_CHECKS) expect(check(id)?.state, id).toBe('passed');
  const unchecked = summary.checks.filter(
    ({ state, category }) =>
      state !== 'passed' && !['JavaScript', 'Measurements', 'Search'].includes(category),
  );
  expect(unchecked.map(({ id }) => id)).toEqual(['link-to-private-host']);

  const past = again(crawled, {
    largeSitemapUrls: 2,
    certificateWarningDays: 32,
  });
  expect([past.found('sitemap-too-large'), past.found('certificate-problem')]).toEqual([
    ['/sitemap.xml'],
    ['/'],
  ]);
  const within = again(crawled, { largeSitemapUrls: 3 });
  expect(within.found('sitemap-too-large')).toEqual([]);
});

it('reports the faults of a whole host once each', async () => {
  const routes = {
    '/robots.txt': file('text/plain', 'User-agent: GPTBot\nDisallow: /'),
    '/sitemap.xml': { status: 404 },
  };
  const { findings, found, check } = audited(
    await smallSite({ home: { extraHead: meta('robots', 'noindex') }, routes, days: 10 }),
  );
  expect(findings.map((row) => row.check)).toEqual([
    'home-page-noindex',
    'certificate-problem',
    'sitemap-missing',
    'ai-crawlers-blocked',
  ]);
  expect(found('ai-crawlers-blocked')).toEqual(['/robots.txt']);
  expect(check('page-not-in-sitemap')).toMatchObject({ state: 'not-checked', note: 'No sitemap was read.' });
});

it('reports a robots.txt that shuts out search engines, and a sitemap that is not well-formed', async () => {
  const routes = {
    '/robots.txt': file('text/plain', 'User-agent: Googlebot\nDisallow: /'),
    '/sitemap.xml': file('application/xml', '<urlset><url></urlset>'),
  };
  const { found } = audited(await smallSite({ routes }));
  expect(['robots-unusable', 'sitemap-invalid', 'sitemap-missing'].map(found)).toEqual([
    ['/robots.txt'],
    ['/sitemap.xml'],
    [],
  ]);
});

it('reports a robots.txt that keeps failing, and passes no check of pages', async () => {
  const served = await site({ '/': page('Home'), '/robots.txt': { status: 503 } });
  const project = { file: scratchProject() };
  await expect(crawl(served, { ...project, retries: 0 })).rejects.toThrow('kept answering 503');
  const { found, summary } = audited(
    results(
      project.file,
      inProject(project, (db) => crawlSummary(db, 1)),
    ),
  );
  expect(found('robots-unusable')).toEqual(['/robots.txt']);
  expect(summary.checks.filter(({ state }) => state === 'passed').map(({ id }) => id)).toEqual([]);
  expect(summary.health.score).toBeNull();
});

it('audits a folder as the public site that it will be, without the checks that need a server', async () => {
  const folder = join(scratch(), 'My Site');
  mkdirSync(folder);
  writeFileSync(
    join(folder, 'index.html'),
    page('Home', links('http://localhost:3000/', 'http://10.0.0.5/', 'https://localhost.example/')),
  );
  const { findings, check } = audited(await crawl(folder, { external: false }));
  expect(findings.filter((row) => row.check === 'link-to-private-host').map(({ url }) => url)).toEqual([
    'http://localhost:3000/',
    'http://10.0.0.5/',
  ]);
  expect(
    ['url-untidy', 'security-headers-missing', 'broken-external-link'].map((id) => check(id)?.state),
  ).toEqual(['passed', 'not-checked', 'not-checked']);
});

it('finds every fault planted in the demo site', async ({ onTestFinished }) => {
  const demo = await serveDemo();
  onTestFinished(demo.close);
  const { found } = audited(await crawl(demo.url));
  for (const [id, paths] of Object.entries(DEMO_FINDINGS))
    expect.soft(found(id), id).toEqual(expect.arrayContaining(paths));
});

describeWindow('with a browser', () => {
  it('reports what scripts change or break, and not a script that changes nothing', async () => {
    const scripts = [...RENDERED, ['harmless', 'document.title = "Title"; try { missing() } catch {}']];
    const served = await site({ '/': page('Home', links(...scripts.map(([id]) => `/${id}`))) });
    for (const [id, script] of scripts) {
      served.routes[`/${id}`] =
        `${title('Title')}${canonical(`/${id}`)}${meta('robots', 'all')}<p>Text<script>${script}</script>`;
    }
    const { found } = audited(await crawl(served, { render: true }));
    for (const [id] of RENDERED) expect.soft(found(id), id).toEqual([`/${id}`]);
  });
});
