import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const CLI_PATH = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url));

interface CliOptions {
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
}

/** Starts the built command line. `output` grows as it prints; `ended` has the whole of it. */
export function startCli(args: string[], { cwd, env, input = '' }: CliOptions = {}) {
  const child = spawn(process.execPath, [CLI_PATH, ...args], {
    cwd,
    env: { ...process.env, npm_lifecycle_event: '', ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  return { child, output, ended };
}

/** Runs the built command line to its end: `{ code, stdout, stderr }`. */
export const cli = (args: string[], options?: CliOptions) => startCli(args, options).ended;

/** Makes `folder` a child process's temporary folder, so that a test can see what is left there. */
export const tempEnv = (folder: string) => ({ TMPDIR: folder, TEMP: folder, TMP: folder });
