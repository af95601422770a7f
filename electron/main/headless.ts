import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { app } from 'electron';
import { messageOf } from '../../shared/errors.ts';
import type { SystemAccess } from '../engine/api/host.ts';
import { commandLine } from '../engine/base/command-line.ts';
import { packageRoot } from '../engine/base/package-root.ts';
import { systemAccess } from './system-access.ts';

const COULD_NOT_FINISH = 3;

async function relaunchWithoutDisplay(args: string[]): Promise<number> {
  const [program = process.execPath, ...first] = commandLine();
  const sandbox = app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : [];
  const child = spawn(program, [...first.slice(0, -1), ...sandbox, '--', ...args], { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, 'exit');
  return code ?? COULD_NOT_FINISH;
}

async function runCommand(home: string, args: string[]): Promise<number> {
  const bundle = pathToFileURL(join(packageRoot, 'dist', 'node', 'run-cli.js')).href;
  const { runCli }: { runCli(argv: string[], system: SystemAccess): Promise<number> } = await import(bundle);
  return runCli(args, systemAccess(home));
}

function crashed(error: unknown): number {
  process.stderr.write(`siteloupe: ${messageOf(error)}\n`);
  return COULD_NOT_FINISH;
}

/** Runs a command with no window and no single-instance lock, so that it works beside the open app and from cron. */
export async function runHeadless(home: string, args: string[]): Promise<void> {
  // Electron's default is a dialog, which nobody would be there to dismiss.
  process.on('uncaughtException', (error) => app.exit(crashed(error)));
  if (process.platform === 'linux' && app.commandLine.getSwitchValue('ozone-platform') !== 'headless') {
    // Electron opens the display only once this module has been evaluated, which this wait holds back.
    return app.exit(await relaunchWithoutDisplay(args).catch(crashed));
  }
  app.disableHardwareAcceleration();
  app.dock?.hide();

  // Chromium takes Ctrl-C and SIGTERM for itself and quits; a crawl would rather stop in good order.
  app.on('before-quit', (event) => {
    if (process.emit('SIGTERM', 'SIGTERM')) event.preventDefault();
  });
  void app
    .whenReady()
    .then(() => runCommand(home, args))
    .catch(crashed)
    .then((code) => process.stdout.write('', () => app.exit(code)));
}
