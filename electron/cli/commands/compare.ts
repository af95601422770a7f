import type { Command } from 'commander';
import type { CompareFlags } from '../compare-crawls.ts';
import { wholeNumber } from '../flag-values.ts';

export function register(program: Command): void {
  program
    .command('compare')
    .summary('Say what changed between two crawls.')
    .description(
      'Say what changed between two crawls of a project: findings that are new or fixed, and pages that differ.',
    )
    .argument('<project>', 'The project file.')
    .option('--crawl <n>', 'The later crawl. Default: the latest.', wholeNumber(1))
    .option('--against <n>', 'The earlier crawl. Default: the one before.', wholeNumber(1))
    .option(
      '--map-host <pair...>',
      'HOST=HOST: one host of each crawl that are the same site, such as live and staging.',
    )
    .option('--out <file>', 'Also write every difference to this file, in the format of its extension.')
    .option('--fail-on-new', 'Exit with 1 when there is a new finding or a regression.')
    .option('--json', 'Print the comparison as JSON.')
    .option('-v, --verbose', 'Leave nothing out of the lists.')
    .action(async (project: string, flags: CompareFlags) => {
      await (await import('../compare-crawls.ts')).compare(project, flags);
    });
}
