import { basename, extname } from 'node:path';
import { quoteForCron } from '../base/scheduler/cron.ts';

/** The line that has the system run a project's monitor every minute. */
export function scheduleLine(
  program: string[],
  project: string,
  platform: NodeJS.Platform,
  flags: string[] = [],
) {
  const command = [...program, 'monitor', project, '--quiet', ...flags];
  if (platform !== 'win32')
    return { scheduler: 'cron' as const, line: `* * * * * ${command.map(quoteForCron).join(' ')}` };
  const name = basename(project.replaceAll('\\', '/'), extname(project)).replace(/[^\p{L}\p{N} ._-]/gu, '');
  // cmd.exe does not know \" and so sees the paths as unquoted, where its special characters need a caret.
  const quoted = command.map((argument) => `\\"${argument.replace(/[&|<>^%()]/g, '^$&')}\\"`).join(' ');
  return {
    scheduler: 'Task Scheduler' as const,
    line: `schtasks /Create /SC MINUTE /TN "Siteloupe ${name}" /TR "${quoted}"`,
  };
}
