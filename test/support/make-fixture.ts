import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { onTestFinished } from 'vitest';
import { checkRedirects, monitor, openProject, Spider } from '../../electron/engine/index.ts';
import { startDemoCopy } from './demo-copy.ts';
import { googleStandIn } from './google-stand-in.ts';
import { scratch } from './scratch.ts';
import { page } from './site.ts';

/** All that the library answers of a project without a request, by name. */
export function answersOf(project, reports = project.reports().map(({ name }) => name)) {
  const answers = { crawls: project.crawls(), composition: project.composition() };
  for (const { id: crawl } of project.crawls()) {
    answers[`summary ${crawl}`] = project.summary({ crawl });
    answers[`roles ${crawl}`] = project.roles({ crawl });
    answers[`score ${crawl}`] = project.audit({ crawl }).health.score;
    // Whether a page is due depends on today's date. The stored time is kept, as due_at.
    for (const report of reports)
      answers[`${report} of ${crawl}`] = [...project.rows(report, { crawl })].map(
        ({ due: _, ...row }) => row,
      );
  }
  return JSON.parse(JSON.stringify(answers));
}

async function addOutsideEvidence(project, site, folder) {
  const google = await googleStandIn(site.url());
  const row = (...keys) => ({ keys, clicks: 40, impressions: 900, position: 4, ctr: 0.044 });
  google.pages = [row(site.url()), row(site.url('/pricing'))];
  google.queries = [row(site.url('/pricing'), 'bike repair prices')];
  await project.fetchGoogle(google.keyFile, { property: site.url() });
  await project.fetchGoogle(google.keyFile, { property: site.url(), inspect: 2 });
  const log = join(folder, 'access.log');
  writeFileSync(
    log,
    '192.0.2.1 - - [05/Mar/2026:10:00:00 +0000] "GET /pricing HTTP/1.1" 200 12 "-" "Googlebot/2.1"\n',
  );
  await project.importLogs([log]);
  await project.measure({ urls: ['/shop/town-three-speed'], runs: 1 });
}

function addAuditorsWork(project, site) {
  project.setSegments(['Workshop=/services']);
  project.setRole({ url: site.url('/legal/privacy') }, 'utility');
  project.extract(['price:number=.price']);
  project.search('01632 960 001');
  project.mark({ url: site.url('/booking') }, { status: 'accepted', note: 'Back in May' });
  project.chooseRedirect('/pricing-2023', 'accept');
  const [{ fix }] = [...project.rows('fixes')];
  project.setFix(fix, { owner: 'Web team', state: 'sent', effort: 'small' });
  project.compose({
    agency: 'Oak & Ash',
    summary: 'Mostly sound.',
    wording: { [fix]: { title: 'Mend the footer' } },
  });
}

/** Does an engagement on the demo site, and zips the project with what this build answers of it. */
export async function makeFixture(out: string) {
  if (existsSync(out)) throw new Error(`${out} exists, and a released format's fixture is never made again.`);
  const [folder, old, relaunched] = [scratch(), await startDemoCopy(), await startDemoCopy()];
  onTestFinished(() => Promise.all([old.close(), relaunched.close()]));
  const file = join(folder, 'project.siteloupe');
  const crawl = (starts, options = {}) => new Spider(starts, { project: file, retries: 0, ...options }).run();

  await crawl(old.site.url());
  const project = openProject(file);
  await addOutsideEvidence(project, old.site, folder);
  addAuditorsWork(project, old.site);
  old.site.routes['/pricing-2023'] = page('Old prices');
  await project.verify({ minSeverity: 'critical' });
  await monitor(file, { all: true });
  old.site.routes['/contact'] = { status: 404 };
  await monitor(file, { all: true });
  await crawl(relaunched.site.url());
  project.proposeRedirects();
  await project.redirectPlan(join(folder, 'plan.csv'));
  await checkRedirects(join(folder, 'plan.csv'), { project: file });
  await crawl(relaunched.site.url(), { render: true, screenshots: true, maxPages: 1 });
  await crawl(['/about/', '/gone', '/about/'].map(old.site.url), { list: true });
  const answers = { reports: project.reports().map(({ name }) => name), answers: answersOf(project) };
  project.close();

  const entries = {
    'project.siteloupe': readFileSync(file),
    'answers.json': Buffer.from(JSON.stringify(answers)),
  };
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(out, zipSync(entries, { level: 9 }));
}
