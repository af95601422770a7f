import { type Command, Option } from 'commander';
import { EXPORT_FORMATS } from '../../../shared/table.ts';
import { wholeNumber } from '../flag-values.ts';
import type { ExportFlags } from '../write-export.ts';

export function register(program: Command): void {
  program
    .command('export')
    .summary('Write a report to a file.')
    .description(
      'Write a report of a crawl to a file, which appears under its name only once it is complete.',
    )
    .argument('<project>', 'The project file.')
    .requiredOption(
      '--report <name>',
      'Such as pages, links, broken-links or graph. A wrong name lists them all.',
    )
    .requiredOption('--out <file>', 'Where to write; - is stdout.')
    .option(
      '--format <name>',
      `For a table: ${EXPORT_FORMATS.join(', ')}. Default: by the extension of --out.`,
    )
    .option('--crawl <n>', 'The crawl to export. Default: the latest.', wholeNumber(1))
    .option('--columns <keys>', 'Only these columns, in this order, with commas between them.')
    .addOption(new Option('--separator <character>', 'For CSV.').choices([',', ';', 'tab']))
    .option('--include-html', 'Add each page’s source to the documents report.')
    .action(async (project: string, flags: ExportFlags) => {
      const { writeExport } = await import('../write-export.ts');
      await writeExport(project, flags);
    });
}
