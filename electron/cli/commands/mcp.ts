import type { Command } from 'commander';
import type { SystemAccess } from '../../engine/api/host.ts';

export function register(program: Command, system: SystemAccess): void {
  program
    .command('mcp')
    .summary('Let an assistant crawl and read projects.')
    .description(
      'Serve the Model Context Protocol on the standard input and output, for an assistant to start.',
    )
    .argument('[project]', 'The project that tools use when they name none. It need not exist yet.')
    .option(
      '--folder <path...>',
      'The only folders in which tools read and write. Default: that of the project, or else the window’s projects folder.',
    )
    .action(async (project: string | undefined, { folder = [] }: { folder?: string[] }) => {
      await (await import('../mcp/server.ts')).serveAssistant({ project, folders: folder, system });
    });
}
