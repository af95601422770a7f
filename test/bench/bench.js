// npm run bench [-- NAME... --pages N --keep FOLDER]: bundles the benchmark's TypeScript and runs it.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { buildStale } from '../../scripts/build.js';

const here = fileURLToPath(new URL('.', import.meta.url));
const processes = readdirSync(join(here, 'processes')).map((file) => join(here, 'processes', file));

await buildStale();
await build({
  configFile: false,
  root: join(here, '..', '..'),
  logLevel: 'warn',
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/bench',
    rolldownOptions: {
      input: Object.fromEntries(
        [join(here, 'main.ts'), ...processes].map((file) => [basename(file, '.ts'), file]),
      ),
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
await import('../../dist/bench/main.js');
