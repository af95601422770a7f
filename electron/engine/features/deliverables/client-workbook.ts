import { SEVERITIES } from '../../../../shared/audit/check-ids.ts';
import { fixView, placeName } from '../../../../shared/audit/results.ts';
import { FIX_STATE_LABELS } from '../../../../shared/fix-work.ts';
import { type Cell, is, type Row } from '../../../../shared/table.ts';
import { capitalised } from '../../../../shared/words.ts';
import { writeOutput } from '../../base/atomic-file.ts';
import type { CellLook, Sheet, WrittenColumn } from '../../query/writers/sheet.ts';
import { iterateRows } from '../../reports/read.ts';
import type { Db } from '../../store/sqlite.ts';
import { crawlSummary } from '../../store/summary.ts';
import { LINKED_CHECKS } from '../history/check-kinds.ts';
import { verifiedFixes } from '../history/fix-progress.ts';
import { auditToReport, requireAudit, siteName } from './audited.ts';
import { dayOf } from './client-report/parts.ts';
import { readComposition } from './composition.ts';
import { chooseFormat, type Destination } from './destination.ts';
import { cardWriter, orderedFixes, type Part } from './fix-cards.ts';

const column = (key: string, width: number, look: CellLook = 'text'): WrittenColumn => ({
  key,
  type: 'text',
  width,
  look,
});
const FIX_NUMBER = column('Fix', 7, 'count');

/** The open findings of one check, or the pages that link them, each with the number of its fix. A fix without a number is left out. */
function* urlRows(
  db: Db,
  { crawlId, segment }: Part,
  fixes: Row[],
  numbers: Map<Row, number>,
  isOfLinks: boolean,
): Generator<Cell[]> {
  const check = String(fixes[0]?.check);
  const byTarget = new Map(fixes.map((fix) => [fix.target, fix]));
  const filters = [is('check', check), is('marked', false), is('repeat', false)];
  const findings = [
    ...iterateRows(
      db,
      crawlId,
      { report: 'findings', segment, filters },
      { columns: ['url', 'detail', 'template'] },
    ),
  ];
  for (const { url = null, detail = null, template } of findings) {
    const fix =
      byTarget.get(url) ?? fixes.find((one) => one.target === null && (one.template || null) === template);
    const number = (fix && numbers.get(fix)) ?? null;
    if (fix && number === null) continue;
    if (!isOfLinks) {
      yield [number, url, detail];
      continue;
    }
    const view = { ...fixView({ check, target: url, region: 'content' }), segment };
    const pages = new Set<Cell | undefined>();
    for (const link of iterateRows(db, crawlId, view, { columns: ['url', 'link_text', 'link_region'] })) {
      if (pages.size < pages.add(link.url).size)
        yield [
          number,
          url,
          String(detail).split('. ')[0] ?? null,
          link.url ?? null,
          link.link_text ?? null,
          capitalised(placeName(String(link.link_region))),
        ];
    }
    if (pages.size === 0) yield [number, url, detail];
  }
}

/** Writes the workbook that is fit to send: no note, no marked finding, and no fix that the auditor left out. */
export async function writeClientWorkbook(db: Db, options: Destination): Promise<{ sheets: number }> {
  chooseFormat('A workbook', ['xlsx'], options);
  const part = { crawlId: auditToReport(db, options.crawlId), segment: options.segment };
  const crawl = crawlSummary(db, part.crawlId);
  const audit = requireAudit(db, part.crawlId, part.segment);
  const composition = readComposition(db);
  const leftOut = new Set<Cell | undefined>(composition.leftOut);
  const all = orderedFixes(db, part, composition);
  const numbers = new Map(all.filter(({ fix }) => !leftOut.has(fix)).map((fix, at) => [fix, at + 1]));
  const cardOf = cardWriter(db, part, audit, composition);

  const facts: Cell[][] = [
    ['Site', siteName(crawl)],
    [
      'Part of the site',
      part.segment ? `${part.segment}. The score and the pages are those of the whole site.` : null,
    ],
    ['Crawled on', dayOf(crawl.startedAt)],
    ['Prepared by', composition.agency || null],
    ['Health score, out of 100', audit.health.score],
    ['Pages crawled', crawl.pages],
    ['Fixes', audit.fixes.count],
    ['Of them in this workbook', numbers.size < all.length ? numbers.size : null],
    ...SEVERITIES.map((severity) => [`${capitalised(severity)} findings`, audit.bySeverity[severity].count]),
    [
      'How to use it',
      'Work down the Actions sheet. The sheets after it list the addresses behind each kind of fix, by the fix’s number.',
    ],
    ...crawl.coverage.map((sentence) => ['Not covered', sentence]),
  ];
  function* actions() {
    for (const [fix, number] of numbers) {
      options.job?.progress(number, numbers.size);
      const card = cardOf(fix);
      const how = [card.how, card.suggestion && `Use ${card.suggestion}`].filter(Boolean).join('\n');
      const address = card.target ?? card.examples[0]?.url ?? null;
      yield [
        number,
        capitalised(card.severity),
        card.title,
        card.wrong,
        address,
        card.pages,
        how,
        card.owner,
        card.effort && capitalised(card.effort),
        FIX_STATE_LABELS[card.state],
      ];
    }
  }
  const kinds = [...new Set([...numbers.keys()].map(({ check }) => String(check)))].map((check): Sheet => {
    const fixes = all.filter((fix) => fix.check === check);
    const isOfLinks = LINKED_CHECKS.includes(check) && fixes.some(({ region }) => region !== null);
    const linking = [column('Linked from', 70, 'link'), column('Link text', 24), column('Where', 12)];
    return {
      label: audit.checks.find(({ id }) => id === check)?.title ?? check,
      columns: [
        FIX_NUMBER,
        column('Address', isOfLinks ? 50 : 70, 'link'),
        column('What was found', isOfLinks ? 34 : 80),
        ...(isOfLinks ? linking : []),
      ],
      rows: urlRows(db, part, fixes, numbers, isOfLinks),
    };
  });
  const done = part.segment
    ? []
    : verifiedFixes({ db, crawlId: part.crawlId }).filter(({ fix }) => !leftOut.has(fix));
  const doneSheet: Sheet = {
    label: 'Done',
    columns: [
      column('Action', 50),
      column('Address', 60, 'link'),
      column('Owner', 16),
      column('Verified on', 20),
    ],
    rows: done.map(({ action, target, owner, at }) => [action, target, owner, dayOf(at)]),
  };
  const sheets: Sheet[] = [
    {
      label: 'Summary',
      columns: [column('Site audit', 28), column('Result', 100)],
      rows: facts.filter(([, value]) => value !== null),
    },
    {
      label: 'Actions',
      columns: [
        FIX_NUMBER,
        column('Priority', 11),
        column('Action', 32),
        column('What is wrong', 44),
        column('Address or example', 62, 'link'),
        column('Pages', 9, 'count'),
        column('How to fix it', 46),
        column('Owner', 14),
        column('Effort', 10),
        column('Status', 11),
      ],
      rows: actions(),
    },
    ...(done.length > 0 ? [doneSheet] : []),
    ...kinds,
  ];
  const { writeXlsx } = await import('../../query/writers/xlsx.ts');
  await writeOutput(options.out, writeXlsx(sheets), db.name);
  return { sheets: sheets.length };
}
