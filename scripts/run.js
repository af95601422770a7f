// Sets the checkout up, then runs the script that is named first, with the remaining arguments.
import { join } from 'node:path';
import { exitCodeOf, root, script } from './lib/programs.js';
import { setUp, userFolder } from './lib/set-up.js';

await script(async () => {
  await setUp();
  const [file, ...args] = process.argv.slice(2);
  const options = { cwd: userFolder(), stdio: 'inherit' };
  process.exitCode = await exitCodeOf(process.execPath, [join(root, file), ...args], options);
});
