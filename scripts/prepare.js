// npm runs this before it packs, after it installs in a checkout, and in its own clone of a git URL.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildStale } from './build.js';
import { root, script } from './lib/programs.js';
import { install } from './lib/set-up.js';

await script(async () => {
  if (['pack', 'publish'].includes(process.env.npm_command)) await install();
  // After `npm ci --omit=dev` there is nothing to build with.
  if (existsSync(join(root, 'node_modules/vite'))) await buildStale(['node', 'preload', 'renderer', 'types']);
});
