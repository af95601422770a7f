import { CommanderError } from 'commander';
import { codeOf, messageOf, SiteloupeError } from '../../shared/errors.ts';
import type { SystemAccess } from '../engine/api/host.ts';
import { EXIT } from './exit-codes.ts';
import { createProgram } from './program.ts';
import { complain, note, watchOutput } from './terminal.ts';

const exitCodeSoFar = () => Number(process.exitCode ?? EXIT.ok);

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  // A reader such as `head` has seen all that it wants.
  if (codeOf(error) === 'EPIPE') return exitCodeSoFar();
  const known = error instanceof SiteloupeError;
  complain(
    known ? error.message : `Unexpected error: ${messageOf(error)} (SITELOUPE_DEBUG=1 shows where it arose).`,
  );
  if (process.env.SITELOUPE_DEBUG && error instanceof Error) note(...(error.stack ?? '').split('\n'));
  return known && error.code === 'input' ? EXIT.usage : EXIT.incomplete;
}

/**
 * Runs the command line and answers its exit code. `argv` holds only the user's own arguments.
 * An action reports "done, but something failed" through `process.exitCode`, and anything worse by throwing.
 */
export async function runCli(argv: string[], system?: SystemAccess): Promise<number> {
  watchOutput();
  try {
    await createProgram(argv[0], system).parseAsync(argv, { from: 'user' });
    return exitCodeSoFar();
  } catch (error) {
    return report(error);
  }
}
