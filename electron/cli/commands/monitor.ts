import { type Command, Option } from 'commander';
import { EVERY_MINUTES } from '../../../shared/api/monitor.ts';
import type { SystemAccess } from '../../engine/api/host.ts';
import type { MonitorFlags } from '../run-monitor.ts';
import { addSettingFlags } from '../setting-flags.ts';

export function register(program: Command, system: SystemAccess): void {
  const command = program
    .command('monitor')
    .summary('Visit the pages that are due, once or on a schedule.')
    .description(
      'Visit one batch of the pages that are due, and exit. Settings given here are kept in the project. Exits with 1 when a link has newly broken, a page was given up or the site has gone down, and with 3 while it stays down.',
    )
    .argument('<project>', 'The project file.')
    .argument('[start...]', 'Start URLs. With these, a project that does not exist is created.')
    .option('--all', 'Visit every page and check every link now, whether or not they are due.')
    .option('--hooks <file>', 'A module with pageReady, extractContent and downstream hooks.')
    .addOption(
      new Option(
        '--schedule <action>',
        `With on, run now and have Task Scheduler, launchd or cron run it every ${EVERY_MINUTES} minutes. With off or status, end that or show its last run, and visit nothing.`,
      ).choices(['on', 'off', 'status']),
    )
    .addOption(
      new Option(
        '--scheduled',
        'What the schedule runs: visit all that is due, print only news, and record the result.',
      ).conflicts(['schedule', 'all', 'json']),
    )
    .option('--print-schedule', 'Print a line for cron or Task Scheduler to add yourself, and visit nothing.')
    .option('--test-webhook', 'Post a test message to the webhook, visit nothing and keep no setting.')
    .option('--mark-read', 'Mark the alerts as read, and visit nothing.')
    .option('--json', 'Print the result as JSON.')
    .option('-q, --quiet', 'Print nothing unless there is news, so that cron sends no mail.');
  addSettingFlags(command).action(async (project: string, starts: string[], flags: MonitorFlags) => {
    await (await import('../run-monitor.ts')).monitor({ project, starts, flags, command, system });
  });
}
