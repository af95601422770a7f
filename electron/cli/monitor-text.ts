import type { MonitorResult, MonitorSchedule } from '../../shared/api/monitor.ts';
import { EVERY_MINUTES } from '../../shared/api/monitor.ts';
import { plural, utcMinute } from '../../shared/words.ts';

export function monitorTotals({
  visited,
  added,
  changed,
  failed,
  stillDue,
  nextDueAt,
  outage,
}: MonitorResult): string {
  if (outage) return `Nothing could be checked: the site has been down since ${utcMinute(outage.since)}.`;
  const done =
    visited === 0
      ? 'No page was visited.'
      : `Visited ${plural(visited, 'page')}: ${added.length} new, ${changed.length} changed, ${failed.length} failed.`;
  if (stillDue > 0)
    return `${done} ${plural(stillDue, 'more is', 'more are')} due: run it again, or with --all.`;
  if (nextDueAt === null) return done;
  return `${done} The next is due at ${utcMinute(nextDueAt)}; --all checks everything now.`;
}

function brokenLine({
  url,
  statusCode,
  reason,
  foundOn,
  pagesAffected,
}: MonitorResult['newlyBroken'][number]) {
  const more = pagesAffected > 1 ? ` and ${plural(pagesAffected - 1, 'more page')}` : '';
  return `${url} (${statusCode ?? reason}${foundOn ? `, on ${foundOn}${more}` : ''})`;
}

export function monitorNews({
  site,
  outage,
  siteAlert,
  newlyBroken,
  mended,
  added,
  changed,
  givenUp,
  retired,
}: MonitorResult): string[] {
  const groups = {
    Down: siteAlert === 'down' && outage ? [`${site} (${outage.reason})`] : [],
    Back: siteAlert === 'back' ? [site] : [],
    'Newly broken': newlyBroken.map(brokenLine),
    'Given up': givenUp,
    Mended: mended,
    New: added,
    Changed: changed,
    Retired: retired,
  };
  return Object.entries(groups).flatMap(([label, lines]) => lines.map((line) => `${label}: ${line}`));
}

export function scheduleText({ scheduler, isOn, lastRun }: MonitorSchedule): string[] {
  if (!isOn) return [`This project is not scheduled in ${scheduler}.`];
  const last = lastRun
    ? `The last run, at ${utcMinute(lastRun.at)}${lastRun.failed ? ', failed' : ''}: ${lastRun.outcome}`
    : 'It has not started a run yet.';
  return [`${scheduler} runs this project’s monitor every ${EVERY_MINUTES} minutes.`, last];
}
