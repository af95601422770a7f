import { type Command, Option } from 'commander';
import { FAIL_ON, type FailOn } from './fail-on.ts';

export interface SummaryFlags {
  json?: boolean;
  verbose?: boolean;
  hooks?: string;
  junit?: string;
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
    .option('--junit <file>', 'Also write the checks as JUnit XML. Those below a --fail-on severity pass.')
    .option('-v, --verbose', 'Log every page on stderr, and leave nothing out of the summary’s lists.')
    .addOption(
      new Option(
        '--fail-on <level>',
        'Exit with 1 when a link has this verdict, or a finding this severity, or a worse one.',
      )
        .choices(Object.keys(FAIL_ON))
        .default('broken'),
    );
}
