import { type Command, Option } from 'commander';
import { FAIL_ON, type FailOn } from './fail-on.ts';

export interface SummaryFlags {
  json?: boolean;
  verbose?: boolean;
  hooks?: string;
  failOn: FailOn;
}

export const PROJECT_FLAG = [
  '--project <file>',
  'Add the crawl to this project file, creating it if need be.',
] as const;

/** The flags of every command that crawls and then prints the summary. */
export function addSummaryFlags(command: Command): Command {
  return command
    .option('--hooks <file>', 'Run this JavaScript module’s pageReady and extractContent for each page.')
    .option('--json', 'Print the summary as JSON.')
    .option('-v, --verbose', 'Log every page on stderr, and leave nothing out of the summary’s lists.')
    .addOption(
      new Option('--fail-on <level>', 'Exit with 1 when there is something of this level or worse.')
        .choices(Object.keys(FAIL_ON))
        .default('broken'),
    );
}
