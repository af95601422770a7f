import type { Command } from 'commander';
import { addSettingFlags } from '../setting-flags.ts';

export function register(program: Command): void {
  const command = program
    .command('benchmark')
    .summary('Time the same crawl with one worker and with many.')
    .description(
      'Time the same capped crawl with one worker and with --concurrency workers. Unless flags say otherwise, it takes 50 pages, by their anchors alone, and no external links.',
    )
    .argument('<start>', 'A URL, a sitemap, a folder or an HTML file.')
    .option('--json', 'Print the figures as JSON.');
  addSettingFlags(command).action(async (start: string, { json = false }: { json?: boolean }) => {
    const { givenSettings } = await import('../read-settings.ts');
    const given = await givenSettings(command);
    const { benchmark } = await import('../benchmark-runs.ts');
    await benchmark(start, given, json);
  });
}
