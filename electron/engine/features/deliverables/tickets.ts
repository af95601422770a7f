import type { Severity } from '../../../../shared/audit/check-ids.ts';
import type { FixCard } from '../../../../shared/fix-work.ts';
import { writeOutput } from '../../base/atomic-file.ts';
import { writeCsv } from '../../query/writers/csv.ts';
import { noSuchFix } from '../../reports/fix-work-sql.ts';
import type { Db } from '../../store/sqlite.ts';
import { requireAudit } from './audited.ts';
import { readComposition } from './composition.ts';
import { chooseFormat, type Destination } from './destination.ts';
import { cardLines, cardWriter, fixesForClient, orderedFixes, type Part } from './fix-cards.ts';

const PRIORITIES: Record<Severity, string> = {
  critical: 'Highest',
  high: 'High',
  medium: 'Medium',
  low: 'Low',
  info: 'Lowest',
};
const LONGEST_SUMMARY = 255;

const headingOf = ({ title, target }: FixCard) =>
  [title, target].filter(Boolean).join(': ').replace(/\s+/g, ' ');

/** A web address becomes an autolink. In all else, each sign that could start markup or a mention is escaped. */
const asMarkdown = (text: string) =>
  text.replace(/(https?:\/\/[^\s<>]+)|[\\`*_[\]<>#|~&@!$]|^\s*[-+=]/gm, (found, url?: string) =>
    url ? `<${url}>` : found.replace(/\S/, '\\$&'),
  );

/** One fix, named by its key, as Markdown. */
export function ticketOf(db: Db, part: Part, fix: string): string {
  const composition = readComposition(db);
  const row = orderedFixes(db, part, composition).find((one) => one.fix === fix);
  if (!row) throw noSuchFix(part.crawlId, fix);
  const card = cardWriter(db, part, requireAudit(db, part.crawlId, part.segment), composition)(row);
  const lines = cardLines(card).map(
    ([label, text]) =>
      `**${label}:** ${asMarkdown(text).replace(/\s*\n\s*/g, label === 'Where' ? '\n- ' : ' ')}`,
  );
  return `${[`## ${asMarkdown(headingOf(card))}`, `**Priority:** ${card.severity}`, ...lines].join('\n\n')}\n`;
}

/** Jira reads a description as wiki markup, except inside this block, which a text must not be able to end. */
const asJiraText = (text: string) => `{noformat}\n${text.replace(/\{(?=noformat)/gi, '{ ')}\n{noformat}`;

/** Writes the client's fixes for Jira's CSV importer. */
export async function writeTickets(db: Db, options: Destination): Promise<{ tickets: number }> {
  chooseFormat('The file of tickets', ['csv'], options);
  const composition = readComposition(db);
  const cardOf = cardWriter(db, options, requireAudit(db, options.crawlId, options.segment), composition);
  const fixes = fixesForClient(db, options, composition);
  function* rows() {
    for (const [at, fix] of fixes.entries()) {
      options.job?.progress(at, fixes.length);
      const card = cardOf(fix);
      const description = cardLines(card)
        .map(([label, text]) => `${label}: ${text}`)
        .join('\n\n');
      yield [
        headingOf(card).slice(0, LONGEST_SUMMARY - 1),
        'Task',
        PRIORITIES[card.severity],
        'site-audit',
        asJiraText(description),
      ];
    }
  }
  const columns = ['Summary', 'Issue Type', 'Priority', 'Labels', 'Description'].map((key) => ({
    key,
    type: 'text' as const,
  }));
  await writeOutput(options.out, writeCsv({ label: 'Tickets', columns, rows: rows() }, ',', false), db.name);
  return { tickets: fixes.length };
}
