import type { Command } from 'commander';
import { addSettingFlags, REQUEST_SETTINGS } from '../setting-flags.ts';

export function register(program: Command): void {
  const command = program
    .command('robots')
    .summary('Say whether robots.txt allows a URL, and by which line.')
    .description(
      'Say whether robots.txt allows these URLs, and by which line. Exits with 1 when one is blocked.',
    )
    .argument('<url...>', 'The URLs to ask about. Only their robots.txt is fetched.')
    .option('--json', 'Print a JSON array, with one answer for each URL.');
  addSettingFlags(command, [...REQUEST_SETTINGS, 'robotsText']).action(
    async (urls: string[], { json = false }: { json?: boolean }) => {
      const { readSettings } = await import('../read-settings.ts');
      const config = await readSettings(command);
      const { explainRobots } = await import('../robots-answers.ts');
      await explainRobots(urls, config, json);
    },
  );
}
