import type { Command } from 'commander';
import { wholeNumber } from '../flag-values.ts';
import { addSettingFlags } from '../setting-flags.ts';
import { addSummaryFlags, type SummaryFlags } from '../summary-flags.ts';

export function register(program: Command): void {
  const command = program
    .command('resume')
    .summary('Continue a crawl that was stopped or interrupted.')
    .description(
      'Continue a crawl that was stopped or interrupted, with its own settings unless flags change them.',
    )
    .argument('<project>', 'The project file.')
    .option('--crawl <n>', 'The crawl to continue. Default: the latest unfinished one.', wholeNumber(1));
  addSettingFlags(addSummaryFlags(command)).action(
    async (project: string, flags: SummaryFlags & { crawl?: number }) => {
      const { givenSettings } = await import('../read-settings.ts');
      const overrides = await givenSettings(command);
      const { crawlAndSummarise } = await import('../crawl-session.ts');
      await crawlAndSummarise(project, { type: 'resume', crawlId: flags.crawl, overrides }, flags);
    },
  );
}
