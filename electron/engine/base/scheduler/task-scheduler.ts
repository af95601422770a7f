import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EVERY_MINUTES } from '../../../../shared/api/monitor.ts';
import { markup } from '../markup.ts';
import { requireOk, runTool, type ScheduledJob, type Scheduler } from './scheduler.ts';

const nameOf = (id: string) => `Siteloupe monitor ${id}`;

/** Windows programs split their own arguments, and take the backslashes before a quotation mark for escapes. */
const quote = (argument: string) => `"${argument.replace(/(\\*)"/g, '$1$1\\"').replace(/(\\+)$/, '$1$1')}"`;

/** Only a task that is given as XML can start on battery, or make up for a start that was missed. */
function taskDefinition({ description, command: [program = '', ...args] }: ScheduledJob): string {
  return markup`<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>${description}</Description></RegistrationInfo>
  <Triggers>
    <TimeTrigger>
      <StartBoundary>2026-01-01T00:00:00</StartBoundary>
      <Repetition><Interval>PT${EVERY_MINUTES}M</Interval></Repetition>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="Author"><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions Context="Author">
    <Exec>
      <Command>${quote(program)}</Command>
      <Arguments>${args.map(quote).join(' ')}</Arguments>
    </Exec>
  </Actions>
</Task>
`.source;
}

const has = async (id: string) => (await runTool('schtasks', ['/Query', '/TN', nameOf(id)])).ok;

export const taskScheduler: Scheduler = {
  name: 'Task Scheduler',
  async add(job) {
    const folder = await mkdtemp(join(tmpdir(), 'siteloupe-task-'));
    const file = join(folder, 'task.xml');
    try {
      await writeFile(file, `\ufeff${taskDefinition(job)}`, 'utf16le');
      requireOk(
        'Task Scheduler',
        await runTool('schtasks', ['/Create', '/F', '/TN', nameOf(job.id), '/XML', file]),
      );
    } finally {
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  },
  async remove(id) {
    if (await has(id))
      requireOk('Task Scheduler', await runTool('schtasks', ['/Delete', '/F', '/TN', nameOf(id)]));
  },
  has,
};
