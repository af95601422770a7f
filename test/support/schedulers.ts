import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { scratch } from './scratch.ts';

const PROGRAMS = {
  crontab: `if [ "$1" = - ]; then cat > "$JOBS"; elif [ -f "$JOBS" ]; then cat "$JOBS"; else echo "no crontab for you" >&2; exit 1; fi`,
  launchctl: `case $1 in bootstrap) cp "$3" "$JOBS";; bootout) rm "$JOBS";; print) test -f "$JOBS";; esac`,
  schtasks: `case $1 in /Create) cp "$6" "$JOBS";; /Delete) rm "$JOBS";; /Query) test -f "$JOBS";; esac`,
};

/**
 * Puts shell scripts in the place of the schedulers' programs, here and in the processes that the test starts, so that
 * no test touches the user's own schedule. They keep what they are given in the file `jobs`.
 */
export function standInSchedulers() {
  const folder = scratch();
  const [jobs, failure] = [join(folder, 'jobs'), join(folder, 'failure')];
  for (const [name, script] of Object.entries(PROGRAMS)) {
    const failing = `if [ -f '${failure}' ]; then cat '${failure}' >&2; exit 1; fi`;
    writeFileSync(join(folder, name), `#!/bin/sh\nJOBS='${jobs}'\n${failing}\n${script}\n`, { mode: 0o755 });
  }
  vi.stubEnv('PATH', folder + delimiter + process.env.PATH).stubEnv('HOME', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return {
    folder,
    jobs,
    read: (encoding = 'utf8') => (existsSync(jobs) ? readFileSync(jobs, encoding) : ''),
    failWith: (message: string) => writeFileSync(failure, message),
  };
}

/** The command of a crontab's last line, as cron hands it to the shell. */
export const lastCronCommand = (table: string) =>
  table
    .trim()
    .split('\n')
    .at(-1)
    .replace(/^(\S+ ){5}/, '')
    .replaceAll('\\%', '%');
