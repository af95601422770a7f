import { basename } from 'node:path';
import { Command } from 'commander';
import type { SystemAccess } from '../engine/api/host.ts';
import { version } from '../engine/base/about.ts';
import { dataFolder } from '../engine/base/data-folder.ts';
import { complain } from './terminal.ts';

/** Every command's file is loaded at start-up, so each imports its work inside its action. */
const commands = import.meta.glob<{ register(program: Command, system: SystemAccess): void }>(
  './commands/*.ts',
  { eager: true },
);

const FIRST_IN_HELP = ['crawl', 'resume', 'export', 'serve', 'demo'];

function rank(path: string): number {
  const index = FIRST_IN_HELP.indexOf(basename(path, '.ts'));
  return index < 0 ? FIRST_IN_HELP.length : index;
}

/** With all commands, or only with the one that `first`, the first argument, names. */
export function createProgram(first?: string, system: SystemAccess = { home: dataFolder() }): Command {
  const program = new Command('siteloupe')
    .description('Crawl a site, find what is broken, and export a report.')
    .version(version, '-V, --version', 'Print the version.')
    .helpOption('-h, --help', 'Print this help.')
    .helpCommand('help [command]', 'Print a command’s help.')
    .exitOverride()
    .configureOutput({ outputError: (text) => complain(text.replace(/^error: /, '')) })
    .addHelpText(
      'after',
      '\nExit codes: 0 nothing failed, 1 something failed, 2 bad usage or input, 3 could not finish.',
    );
  const named = commands[`./commands/${first}.ts`];
  const all = Object.entries(commands).sort(([a], [b]) => rank(a) - rank(b));
  for (const command of named ? [named] : all.map(([, command]) => command))
    command.register(program, system);
  return program;
}
