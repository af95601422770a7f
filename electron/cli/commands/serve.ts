import { once } from 'node:events';
import type { Command } from 'commander';
import { SiteloupeError } from '../../../shared/errors.ts';
import { interruptible } from '../interrupt.ts';
import { openBrowser } from '../serve/open-browser.ts';
import { note, print } from '../terminal.ts';

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new SiteloupeError('input', `--port must be a whole number from 0 to 65535, not "${text}".`);
}

export function register(program: Command): void {
  program
    .command('serve')
    .summary('Show the window in a browser.')
    .description('Show the window in a browser. The first line printed is its address.')
    .argument('[project]', 'A project to open.')
    .option('--port <n>', 'The loopback port to listen on; any free one by default.', parsePort)
    .option('--no-open', 'Do not open the browser.')
    .action((file: string | undefined, options: { port?: number; open: boolean }) =>
      interruptible(async (signal) => {
        const stopped = once(signal, 'abort');
        const { startServer } = await import('../serve/server.ts');
        const server = await startServer({ file, port: options.port });
        try {
          await print([server.address]);
          note('Siteloupe is at that address, for this machine only. Ctrl-C stops it.');
          if (options.open) openBrowser(server.address);
          await stopped;
        } finally {
          await server.close();
        }
      }),
    );
}
