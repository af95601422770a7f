import type { Command } from 'commander';
import type { MonitorResult } from '../../../shared/api/monitor.ts';
import { EXIT } from '../exit-codes.ts';
import { interruptible } from '../interrupt.ts';
import { addSettingFlags } from '../setting-flags.ts';
import { print, printJson } from '../terminal.ts';

interface MonitorFlags {
  all?: boolean;
  hooks?: string;
  json?: boolean;
  quiet?: boolean;
}

function describe({ visited, added, changed, failed, stillDue, nextDueAt }: MonitorResult): string {
  const next =
    stillDue > 0
      ? `${stillDue} still due.`
      : nextDueAt
        ? `The next is due at ${new Date(nextDueAt).toISOString()}.`
        : '';
  return `${visited} visited: ${added.length} new, ${changed.length} changed, ${failed.length} failed. ${next}`;
}

function news({ newlyBroken, mended, changed, givenUp, retired }: MonitorResult): string[] {
  const broken = newlyBroken.map(
    ({ url, statusCode, reason, foundOn }) =>
      `${url} (${statusCode ?? reason}${foundOn ? `, on ${foundOn}` : ''})`,
  );
  const groups = {
    'Newly broken': broken,
    'Given up': givenUp,
    Mended: mended,
    Changed: changed,
    Retired: retired,
  };
  return Object.entries(groups).flatMap(([label, lines]) => lines.map((line) => `${label}: ${line}`));
}

export function register(program: Command): void {
  const command = program
    .command('monitor')
    .summary('Visit the pages that are due, once; for cron.')
    .description(
      'Visit one batch of the pages that are due, and exit. Settings given here are kept in the project. Exits with 1 when a link has newly broken or a page was given up.',
    )
    .argument('<project>', 'The project file.')
    .argument('[start...]', 'Start URLs. With these, a project that does not exist is created.')
    .option('--all', 'Visit every page and check every link now, whether or not they are due.')
    .option('--hooks <file>', 'A module with pageReady, extractContent and downstream hooks.')
    .option('--json', 'Print the result as JSON.')
    .option('-q, --quiet', 'Print nothing unless there is news, so that cron sends no mail.');
  addSettingFlags(command).action(async (project: string, starts: string[], flags: MonitorFlags) => {
    const { givenSettings } = await import('../read-settings.ts');
    const { loadHooks } = await import('../../engine/hooks/load-hooks.ts');
    const { monitor } = await import('../../engine/library/monitor.ts');
    const options = {
      ...(await givenSettings(command)),
      ...(flags.hooks && (await loadHooks(flags.hooks))),
      ...(starts.length > 0 && { starts }),
    };
    const result = await interruptible((signal) => monitor(project, { ...options, all: flags.all, signal }));
    await (flags.json
      ? printJson(result)
      : print([...news(result), ...(flags.quiet ? [] : [describe(result)])]));
    if (result.newlyBroken.length + result.givenUp.length > 0) process.exitCode = EXIT.failed;
  });
}
