import type { AuditSummary } from '../../../../shared/api/audit.ts';
import {
  type CheckResult,
  fixCount,
  fixReach,
  fixReason,
  fixView,
} from '../../../../shared/audit/results.ts';
import type { Composition } from '../../../../shared/composition.ts';
import type { FixCard, FixState } from '../../../../shared/fix-work.ts';
import { is, type Row, textOrNull } from '../../../../shared/table.ts';
import { formatCount } from '../../../../shared/words.ts';
import { fixTrafficColumns } from '../../reports/fix-traffic.ts';
import { iterateRows, readRows } from '../../reports/read.ts';
import { type Db, sql } from '../../store/sqlite.ts';
import { LINKED_CHECKS } from '../history/check-kinds.ts';
import type { Destination } from './destination.ts';

export type Part = Pick<Destination, 'crawlId' | 'segment'>;

const EXAMPLES = 3;
const COLUMNS =
  'fix check action target region pages_affected example_url suggestion reason template state owner effort'.split(
    ' ',
  );

/** Every row of the fix list, in the auditor's order. */
export function orderedFixes(db: Db, { crawlId, segment }: Part, { order }: Composition): Row[] {
  const places = new Map(order.map((fix, at) => [fix, at]));
  const placeOf = (row: Row) => places.get(String(row.fix)) ?? order.length;
  return [...iterateRows(db, crawlId, { report: 'fixes', segment }, { columns: COLUMNS })].sort(
    (a, b) => placeOf(a) - placeOf(b),
  );
}

export function fixesForClient(db: Db, part: Part, composition: Composition): Row[] {
  const leftOut = new Set(composition.leftOut);
  return orderedFixes(db, part, composition).filter(({ fix }) => !leftOut.has(String(fix)));
}

function acceptanceOf(fix: Row, { id, title }: CheckResult): string {
  const { target, suggestion, region } = fix;
  if (region !== null && target && suggestion)
    return `The links lead straight to ${suggestion} and no page links to ${target} any more.`;
  if (region !== null && target && LINKED_CHECKS.includes(id)) {
    const orWorks = id.startsWith('link-') ? '' : ', or that link works';
    return `No page refers to ${target} any more${orWorks}.`;
  }
  const subject = target ?? (fix.pages_affected === 1 ? fix.example_url : `any of these ${fixCount(fix)}`);
  return `A new crawl of ${subject} no longer finds “${title}”.`;
}

/** The pages on which the edit shows, the most important first. */
function examplesOf(db: Db, { crawlId, segment }: Part, fix: Row): FixCard['examples'] {
  const urls = new Set([String(fix.example_url)]);
  const view = fixView(fix);
  const isListed =
    view.report === 'findings' ? fix.target === null : LINKED_CHECKS.includes(String(fix.check));
  if (isListed && Number(fix.pages_affected) > 1) {
    const filters = [...(view.filters ?? []), ...(view.report === 'findings' ? [is('marked', false)] : [])];
    for (const { url } of iterateRows(db, crawlId, { ...view, filters, segment }, { columns: ['url'] }))
      if (urls.add(String(url)).size === EXAMPLES) break;
  }
  const titleOf = sql<string | null>(
    db,
    'SELECT title FROM crawl_urls WHERE crawl_id = ? AND url_id = (SELECT id FROM urls WHERE url = ?)',
  ).pluck();
  return [...urls].map((url) => ({ url, title: titleOf.get(crawlId, url) ?? null }));
}

/** Returns the function that puts a row of the fix list into words, the auditor's where there are any. */
export function cardWriter(
  db: Db,
  part: Part,
  audit: AuditSummary,
  { wording }: Pick<Composition, 'wording'>,
) {
  const [metric] = fixTrafficColumns(db);
  function atStake(fix: Row, key: string, label: string): string | null {
    const view = { report: 'fixes', segment: part.segment, filters: [is('fix', String(fix.fix))] };
    const count = Number(readRows(db, part.crawlId, view, 0, 1).rows[0]?.[key] ?? 0);
    return count > 0 ? `${label}: ${formatCount(count)}` : null;
  }
  return (fix: Row, { withTraffic = false } = {}): FixCard => {
    const check = audit.checks.find(({ id }) => id === fix.check);
    if (!check) throw new Error(`The audit has a fix for ${fix.check}, and no such check.`);
    const own = (field: 'title' | 'wrong' | 'why' | 'how') =>
      wording[String(fix.fix)]?.[field]?.trim() || wording[check.id]?.[field]?.trim();
    return {
      fix: String(fix.fix),
      check: check.id,
      checkTitle: check.title,
      severity: check.severity,
      title: own('title') || String(fix.action),
      wrong: own('wrong') || `${check.title}. ${fixReason(fix) ?? check.summary}`,
      why: own('why') || check.why,
      how: own('how') || check.howToFix,
      where: fixReach(fix),
      pages: Number(fix.pages_affected),
      target: textOrNull(fix.target),
      template: textOrNull(fix.template),
      suggestion: textOrNull(fix.suggestion),
      examples: examplesOf(db, part, fix),
      atStake: withTraffic && metric ? atStake(fix, metric.key, metric.label) : null,
      acceptance: acceptanceOf(fix, check),
      state: String(fix.state) as FixState,
      owner: textOrNull(fix.owner),
      effort: textOrNull(fix.effort),
    };
  };
}

/** A card's parts with their labels, for the formats that have no layout of their own. */
export function cardLines(card: FixCard): [label: string, text: string][] {
  const lines: [string, string | null][] = [
    ['What is wrong', card.wrong],
    ['Address', card.target],
    ['Why it matters', card.why],
    [
      'Where',
      [card.where, ...card.examples.map(({ url, title }) => (title ? `${title}: ${url}` : url))].join('\n'),
    ],
    ['What to do', card.how],
    ['Use instead', card.suggestion],
    ['Owner', card.owner],
    ['Effort', card.effort],
    ['Done when', card.acceptance],
  ];
  return lines.filter((line): line is [string, string] => Boolean(line[1]));
}
