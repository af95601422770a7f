import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export type Launch = { mode: 'window'; file: string | null } | { mode: 'command'; args: string[] };

const OWN_FLAGS = ['-h', '--help', '-V', '--version'];

/** Linux launchers pass `file://` URLs. */
function pathOf(argument: string, cwd: string): string {
  try {
    return fileURLToPath(argument);
  } catch {
    return resolve(cwd, argument);
  }
}

/** Switches that come first are Chromium's. After them a plain word is a command, and anything else a project. */
export function readLaunch(argv: string[], cwd: string): Launch {
  const first = argv.findIndex((argument) => !argument.startsWith('-') || OWN_FLAGS.includes(argument));
  const word = argv[first];
  if (!word) return { mode: 'window', file: null };
  if (/^[a-z-]+$/i.test(word)) return { mode: 'command', args: argv.slice(first) };
  return { mode: 'window', file: pathOf(word, cwd) };
}
