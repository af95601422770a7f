import type { Command } from 'commander';
import type { PlanFlags } from '../crawl-plan.ts';
import { addSettingFlags } from '../setting-flags.ts';
import { addSummaryFlags, PROJECT_FLAG, type SummaryFlags } from '../summary-flags.ts';

export function register(program: Command): void {
  const command = program
    .command('crawl')
    .summary('Crawl a site and list its broken links.')
    .description('Crawl a site, check every link on it, and list what is broken with the pages that link it.')
    .argument('[start...]', 'URLs, sitemaps, folders or HTML files.')
    .option(...PROJECT_FLAG)
    .option('--reuse-settings', 'Start from the settings saved in the project, not from the defaults.')
    .option(
      '--list <file>',
      'Check exactly the URLs in this .txt, .csv or .xlsx file; - is the standard input.',
    )
    .option('--print-config', 'Print the settings that would apply, as a config file, and do not crawl.');
  addSettingFlags(addSummaryFlags(command)).action(
    async (starts: string[], flags: PlanFlags & SummaryFlags) => {
      const { planCrawl } = await import('../crawl-plan.ts');
      const task = await planCrawl(command, starts, flags);
      if (!task) return;
      const { crawlAndSummarise } = await import('../crawl-session.ts');
      await crawlAndSummarise(flags.project, task, flags);
    },
  );
}
