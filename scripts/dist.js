import { buildStale } from './build.js';
import { runTool, script } from './lib/programs.js';
import { install } from './lib/set-up.js';
import { signingArguments } from './lib/signing.js';

await script(async () => {
  await install();
  await buildStale();
  // GitHub Actions passes a secret that is not set as an empty string, which the builder would take for a path.
  const env = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value !== ''));
  const signing = signingArguments(process.platform, env);
  await runTool('electron-builder', ['--publish', 'never', ...signing, ...process.argv.slice(2)], { env });
});
