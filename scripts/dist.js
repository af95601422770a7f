import { buildStale } from './build.js';
import { runTool, script } from './lib/programs.js';
import { install } from './lib/set-up.js';

await script(async () => {
  await install();
  await buildStale();
  // GitHub Actions passes a secret that is not set as an empty string, which the builder would take for a path.
  const env = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value !== ''));
  // Flipping fuses breaks Electron's own signature, and an Apple-silicon Mac runs nothing that has none.
  const unsigned = process.platform === 'darwin' && !env.CSC_LINK && !env.CSC_NAME;
  const adHoc = unsigned
    ? ['-c.mac.identity=-', '-c.mac.hardenedRuntime=false', '-c.mac.notarize=false']
    : [];
  await runTool('electron-builder', ['--publish', 'never', ...adHoc, ...process.argv.slice(2)], { env });
});
