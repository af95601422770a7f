import type { Column, Report } from '../query/definition.ts';

/** Longer lists of choices have a page of their own. */
const MAX_CHOICES = 15;

const cell = (text: string) => text.replaceAll('|', '\\|');

function columnLine({ key, type, nested, description, choices = [] }: Column): string {
  const listed = choices.length > 0 && choices.length <= MAX_CHOICES;
  const values = listed ? ` One of ${choices.map((choice) => `\`${choice}\``).join(', ')}.` : '';
  return `| \`${key}\` | ${nested ? 'JSON' : type} | ${cell(description)}${values} |`;
}

function section({ name, rowIs, fixedColumns }: Report): string {
  const table = ['| Column | Type | Meaning |', '| --- | --- | --- |', ...fixedColumns.map(columnLine)];
  return `### ${name}\n\nOne row per ${rowIs}.\n\n${table.join('\n')}\n`;
}

/** The part of docs/reference/reports.md that lists every report and column. */
export function reportReference(reports: Report[]): string {
  const index = reports.map(({ name, rowIs }) => `| [\`${name}\`](#${name}) | ${cell(rowIs)} |`);
  return [
    ['| Report | One row per |', '| --- | --- |', ...index, ''].join('\n'),
    ...reports.map(section),
  ].join('\n');
}
