import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

function filesUnder(path) {
  const full = join(root, path);
  if (!statSync(full).isDirectory()) return [full];
  return readdirSync(full, { recursive: true })
    .map((name) => join(full, name))
    .filter((file) => statSync(file).isFile());
}

/** Every `name.thread.ts` of the engine becomes `dist/node/name.thread.js`, for `spawnThread(name)`. */
function nodeEntries() {
  const threads = filesUnder('electron/engine').filter((file) => file.endsWith('.thread.ts'));
  return Object.fromEntries(
    [
      ['index', join(root, 'electron/engine/index.ts')],
      ['cli', join(root, 'electron/cli/cli.ts')],
      ...threads.map((file) => [basename(file, '.ts'), file]),
    ].filter(([, file]) => existsSync(file)),
  );
}

const parts = {
  node: {
    sources: ['electron/engine', 'electron/cli', 'shared'],
    config: () => ({
      configFile: false,
      root,
      build: {
        ssr: true,
        target: 'node20',
        outDir: 'dist/node',
        rolldownOptions: { input: nodeEntries(), output: { chunkFileNames: 'chunks/[name]-[hash].js' } },
      },
    }),
  },
  renderer: {
    sources: ['renderer', 'shared', 'vite.config.ts'],
    config: () => ({ configFile: join(root, 'vite.config.ts'), root: join(root, 'renderer') }),
  },
};

function fingerprint(sources) {
  const hash = createHash('sha256');
  for (const file of [...sources, 'package.json', 'scripts/build.js'].flatMap(filesUnder).sort()) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest('hex');
}

export async function buildStale() {
  // Vite reads NODE_ENV, and the test runner sets it to "test", which would ship React's development build.
  const environment = process.env.NODE_ENV;
  process.env.NODE_ENV = 'production';
  try {
    for (const [name, part] of Object.entries(parts)) {
      const stamp = join(root, 'dist', `.${name}.stamp`);
      const wanted = fingerprint(part.sources);
      if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) continue;
      const { build } = await import('vite');
      await build({ logLevel: 'warn', ...part.config() });
      mkdirSync(join(root, 'dist'), { recursive: true });
      writeFileSync(stamp, wanted);
    }
  } finally {
    if (environment === undefined) delete process.env.NODE_ENV;
    else process.env.NODE_ENV = environment;
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildStale();
