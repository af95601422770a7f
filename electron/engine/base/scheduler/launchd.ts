import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { EVERY_MINUTES } from '../../../../shared/api/monitor.ts';
import { markup } from '../markup.ts';
import { requireOk, runTool, type ScheduledJob, type Scheduler } from './scheduler.ts';

const labelOf = (id: string) => `app.siteloupe.monitor.${id}`;
const fileOf = (id: string) => join(homedir(), 'Library', 'LaunchAgents', `${labelOf(id)}.plist`);
const domain = () => `gui/${userInfo().uid}`;
const serviceOf = (id: string) => `${domain()}/${labelOf(id)}`;

const string = (text: string) => markup`<string>${text}</string>`;

/** launchd makes up for a calendar time that the Mac slept through, and not for a `StartInterval`. */
function propertyList({ id, command, environment }: ScheduledJob): string {
  const times = Array.from(
    { length: 60 / EVERY_MINUTES },
    (_, turn) => markup`<dict><key>Minute</key><integer>${turn * EVERY_MINUTES}</integer></dict>`,
  );
  const variables = Object.entries(environment).map(
    ([name, value]) => markup`<key>${name}</key>${string(value)}`,
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(labelOf(id))}
  <key>ProgramArguments</key><array>${command.map(string)}</array>
  <key>EnvironmentVariables</key><dict>${variables}</dict>
  <key>StartCalendarInterval</key><array>${times}</array>
  <key>RunAtLoad</key><true/>
</dict>
</plist>
`.source;
}

const has = async (id: string) => (await runTool('launchctl', ['print', serviceOf(id)])).ok;

async function remove(id: string): Promise<void> {
  if (await has(id)) requireOk('launchd', await runTool('launchctl', ['bootout', serviceOf(id)]));
  await rm(fileOf(id), { force: true });
}

export const launchd: Scheduler = {
  name: 'launchd',
  async add(job) {
    const file = fileOf(job.id);
    await remove(job.id);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, propertyList(job), { mode: 0o644 });
    const loaded = await runTool('launchctl', ['bootstrap', domain(), file]);
    // A file that stayed would be loaded at the next login.
    if (!loaded.ok) await rm(file, { force: true });
    requireOk('launchd', loaded);
  },
  remove,
  has,
};
