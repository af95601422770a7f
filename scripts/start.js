import { openDesktop } from './lib/open-desktop.js';
import { say, script } from './lib/programs.js';
import { setUp, userFolder } from './lib/set-up.js';

/** Killing npm ends the shell between it and us, which passes no signal on. */
function stopWithParent() {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 250).unref();
}

await script(async () => {
  stopWithParent();
  await setUp();
  process.chdir(userFolder());
  const args = process.argv.slice(2);
  if (args.length === 0 || (args.length === 1 && args[0].endsWith('.siteloupe'))) {
    const { code, obstacle } = await openDesktop(args, process.cwd());
    if (!obstacle) process.exit(code);
    say(`${obstacle}, so Siteloupe serves its window for a browser instead.`);
    args.unshift('serve');
  }
  const { runCli } = await import('../dist/node/run-cli.js');
  process.exitCode = await runCli(args);
});
