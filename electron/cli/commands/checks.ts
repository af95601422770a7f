import type { Command } from 'commander';
import { addSettingFlags } from '../setting-flags.ts';

export function register(program: Command): void {
  const command = program
    .command('checks')
    .summary('List the audit’s checks, or explain some.')
    .description(
      'List the audit’s checks with their severities. Name checks to see why they matter, how to fix them and their thresholds.',
    )
    .argument('[id...]', 'Checks to explain.')
    .option('--json', 'Print a JSON array, with one object for each check.');
  addSettingFlags(command, ['audit']).action(async (ids: string[], { json = false }: { json?: boolean }) => {
    const { readSettings } = await import('../read-settings.ts');
    const { listChecks } = await import('../list-checks.ts');
    await listChecks(ids, await readSettings(command), json);
  });
}
