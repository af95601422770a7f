import type { Bar } from '../../../../../shared/api/overview.ts';
import { SEVERITIES } from '../../../../../shared/audit/check-ids.ts';
import { endingOf } from '../../../../../shared/crawl-history.ts';
import { readableUrl } from '../../../../../shared/readable-url.ts';
import { capitalised, formatCount, plural } from '../../../../../shared/words.ts';
import { type Markup, markup } from '../../../base/markup.ts';
import { siteName } from '../audited.ts';
import type { ReportData } from './gather.ts';
import { barChart, dayOf, gauge } from './parts.ts';

const TOP_DEDUCTIONS = 3;

function headline({ audit, crawl }: ReportData): string {
  if (crawl.pages === 0 && audit.fixes.count === 0) return 'No page could be read.';
  if (audit.fixes.count === 0) return 'The checks found nothing to fix.';
  return `${plural(audit.findings.count, 'finding comes', 'findings come')} down to ${plural(audit.fixes.count, 'fix', 'fixes')}.`;
}

function largestGap({ crawl, overview }: ReportData): string | null {
  if (endingOf(crawl) === 'unread') return 'No page could be read, so the site was not audited.';
  if (crawl.state !== 'finished')
    return 'The crawl did not run to its end, so this describes only a part of the site.';
  if (overview.notCovered.some(({ internal }) => internal))
    return 'Some of the site’s addresses were not checked.';
  return crawl.skipped['external-off'] ? 'Links to other sites were not checked.' : null;
}

/** The facts that an executive summary starts from, a paragraph on each line. */
export function draftSummary(data: ReportData): string {
  const { crawl, audit, links, fixes, progress } = data;
  const { score } = audit.health;
  const serious = audit.bySeverity.critical.count + audit.bySeverity.high.count;
  const first = fixes
    .slice(0, 3)
    .map(({ title, target }, at) => `${at + 1}. ${title}${target ? `: ${readableUrl(target)}` : ''}`);
  const since = progress?.isOwnSite && progress.comparison.comparable && progress.comparison.counts;
  const sentences = [
    `We crawled ${plural(crawl.pages, 'page')} of ${siteName(crawl)} on ${dayOf(crawl.startedAt)}.`,
    score !== null && `The site’s health score is ${score} out of 100.`,
    headline(data),
    serious > 0 && `Of the findings, ${plural(serious, 'is', 'are')} of critical or high severity.`,
    links.broken.count > 0 && `${plural(links.broken.count, 'address is', 'addresses are')} broken.`,
    since &&
      `Since ${dayOf(progress.baseline.startedAt)}, ${plural(since.fixed, 'finding was', 'findings were')} fixed and ${plural(since.new + since.regression, 'is', 'are')} new.`,
  ];
  return [
    sentences.filter(Boolean).join(' '),
    ...(first.length > 0 ? ['We suggest starting here:', ...first] : []),
  ].join('\n');
}

export function figuresSection(data: ReportData): Markup {
  const { crawl, audit, overview, links } = data;
  const ran = audit.checks.filter(({ state }) => state === 'passed' || state === 'failed');
  const passed = ran.filter(({ state }) => state === 'passed').length;
  const costs = audit.health.deductions.slice(0, TOP_DEDUCTIONS).map(({ check, points }) => {
    const title = audit.checks.find(({ id }) => id === check)?.title;
    return markup`<li><span>${title}</span><span class="number">−${points.toFixed(1)} points</span></li>`;
  });
  const tiles: [number, string][] = [
    [data.segment ? overview.totals.pages.count : crawl.pages, 'Pages crawled'],
    [overview.totals.indexable.count, 'Indexable pages'],
    [overview.totals.links.count, 'Links found'],
    [links.broken.count, 'Broken addresses'],
    [overview.totals.redirects.count, 'Redirects'],
  ];
  const toned = (bars: Bar[]) => bars.map((bar) => ({ ...bar, tone: bar.verdict }));
  const severities = SEVERITIES.map((tone) => ({
    label: capitalised(tone),
    count: audit.bySeverity[tone].count,
    tone,
  }));
  const gap = largestGap(data);
  return markup`
<div class="verdict">${gauge(audit.health.score)}<div>
<p class="headline">${headline(data)}</p>
<p>The crawl read ${plural(crawl.pages, 'page')} and checked ${plural(crawl.checked, 'address', 'addresses')}. Of the ${plural(ran.length, 'check')} that could be made, the site passed ${passed}.${costs.length > 0 && ' What costs the score most:'}</p>
${costs.length > 0 && markup`<ul class="costs">${costs}</ul>`}</div></div>
${gap && markup`<p class="notice">${gap} ${!data.composition.sectionsOff.includes('coverage') && markup` See <a href="#coverage">what the crawl did not cover</a>.`}</p>`}
<dl class="tiles">${tiles.map(([count, label]) => markup`<div><dt>${label}</dt><dd>${formatCount(count)}</dd></div>`)}</dl>
<div class="charts">${[
    barChart('Findings', 'by severity', severities),
    barChart('Status codes', 'addresses on the site', toned(overview.statusCodes)),
    barChart('Clicks from the start page', 'pages', overview.depth),
    barChart('Response times', 'addresses on the site', overview.responseTimes),
  ]}</div>`;
}

export function coverageSection({ crawl, audit, overview }: ReportData): Markup {
  const notes = [...new Set([...crawl.coverage, ...crawl.notices.map(({ message }) => message)])];
  const unmade = new Map<string, string[]>();
  for (const { state, note, title } of audit.checks) {
    if (state === 'passed' || state === 'failed') continue;
    const why = state === 'off' ? 'Turned off for this audit.' : (note ?? '');
    unmade.set(why, [...(unmade.get(why) ?? []), title]);
  }
  const skipped = overview.notCovered.map(
    ({ label, sentence, count, internal }) =>
      markup`<tr><td><b>${label}</b><p class="muted">${sentence}</p></td><td>${internal ? 'This site' : 'Elsewhere'}</td><td class="number">${formatCount(count)}</td></tr>`,
  );
  const { explanation, scope, expression, weights } = audit.health.formula;
  return markup`
${notes.length + skipped.length === 0 && markup`<p>Every address that the crawl found was checked.</p>`}
${notes.length > 0 && markup`<ul>${notes.map((note) => markup`<li>${note}</li>`)}</ul>`}
${skipped.length > 0 && markup`<table class="list"><thead><tr><th>Not requested</th><th class="narrow">Where</th><th class="narrow number">Addresses</th></tr></thead><tbody>${skipped}</tbody></table>`}
${unmade.size > 0 && markup`<h3>Checks that were not made</h3><ul>${[...unmade].map(([why, titles]) => markup`<li>${why} <span class="muted">${titles.join('; ')}.</span></li>`)}</ul>`}
<h3>How the health score is worked out</h3>
<p>${explanation} ${scope}</p>
<p class="muted">${expression}. Weights: ${SEVERITIES.map((severity) => `${severity} ${weights[severity]}`).join(', ')}.</p>`;
}
