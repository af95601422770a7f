import { EVERY_MINUTES } from '../../../../shared/api/monitor.ts';
import { SiteloupeError } from '../../../../shared/errors.ts';
import { requireOk, runTool, type Scheduler } from './scheduler.ts';

/** cron ends a command at a bare %, even inside quotes, and a line break would start another job. */
export function quoteForCron(argument: string): string {
  if (/[\r\n]/.test(argument))
    throw new SiteloupeError('input', `cron cannot take a line break, as in ${JSON.stringify(argument)}.`);
  return `'${argument.replaceAll("'", `'\\''`).replaceAll('%', `'\\%'`)}'`;
}

const markOf = (id: string) => ` # siteloupe ${id}`;

/** Latin-1 has a character for every byte, so the user's own lines are written back as they were, in any encoding. */
const BYTES = 'latin1';

async function readLines(): Promise<string[]> {
  const listed = await runTool('crontab', ['-l']);
  // Taking any other failure for an empty table would erase the user's own jobs.
  if (!/no crontab|No such file/i.test(listed.complaint)) requireOk('cron', listed);
  const text = listed.stdout.toString(BYTES);
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

async function replaceJob(id: string, added: string): Promise<void> {
  const lines = await readLines();
  const others = lines.filter((line) => !line.endsWith(markOf(id)));
  if (added === '' && others.length === lines.length) return;
  const table = [...others.map((line) => Buffer.from(`${line}\n`, BYTES)), Buffer.from(added)];
  requireOk('cron', await runTool('crontab', ['-'], Buffer.concat(table)));
}

export const cron: Scheduler = {
  name: 'cron',
  async add({ id, command, environment }) {
    const variables = Object.entries(environment).map(([name, value]) => `${name}=${quoteForCron(value)}`);
    const words = [...variables, ...command.map(quoteForCron)];
    await replaceJob(id, `*/${EVERY_MINUTES} * * * * ${words.join(' ')}${markOf(id)}\n`);
  },
  remove: (id) => replaceJob(id, ''),
  has: async (id) => (await readLines()).some((line) => line.endsWith(markOf(id))),
};
