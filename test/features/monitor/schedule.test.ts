import { exec } from 'node:child_process';
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { describe, expect, test, vi } from 'vitest';
import { cron } from '../../../electron/engine/base/scheduler/cron.ts';
import { launchd } from '../../../electron/engine/base/scheduler/launchd.ts';
import { taskScheduler } from '../../../electron/engine/base/scheduler/task-scheduler.ts';
import { monitorSchedule, scheduleMonitor, unscheduleMonitor } from '../../../electron/engine/index.ts';
import { cli } from '../../support/cli.ts';
import { lastCronCommand, standInSchedulers } from '../../support/schedulers.ts';
import { scratch } from '../../support/scratch.ts';
import { links, page, site } from '../../support/site.ts';

const job = {
  id: 'abc',
  description: 'R&D <shop>',
  command: ['C:\\Program Files\\Siteloupe.exe', '--', 'R&D’s "shop" <1>', 'D:\\'],
  environment: { SITELOUPE_HOME: '/a & b' },
};

describe.skipIf(process.platform === 'win32')('against stand-ins for the schedulers’ programs', () => {
  test.each([cron, launchd, taskScheduler])(
    '$name gets one job, loses it, and has its refusal passed on',
    async (scheduler) => {
      const system = standInSchedulers();
      expect(await scheduler.has(job.id)).toBe(false);
      await scheduler.add(job);
      const added = system.read();
      await scheduler.add(job);
      expect([await scheduler.has(job.id), system.read()]).toEqual([true, added]);
      await scheduler.remove(job.id);
      await scheduler.remove(job.id);
      expect([await scheduler.has(job.id), system.read()]).toEqual([false, '']);
      system.failWith('Access is denied.');
      await expect(scheduler.add(job)).rejects.toThrow(/refused to change the schedule: Access is denied/);
    },
  );

  test('the user’s own cron jobs stay byte for byte, and a line break adds none', async () => {
    const system = standInSchedulers();
    const own = Buffer.from('MAILTO=me\n\n# caf\xe9\n0 1 * * * backup\n', 'latin1');
    writeFileSync(system.jobs, own);
    await cron.add(job);
    await cron.remove(job.id);
    await expect(cron.add({ ...job, command: ['a\n* * * * * b'] })).rejects.toThrow('line break');
    expect(readFileSync(system.jobs)).toEqual(own);
  });

  test('the Windows task starts on battery and after a missed time, and keeps each argument whole', async () => {
    const system = standInSchedulers();
    await taskScheduler.add(job);
    const $ = load(system.read('utf16le'), { xml: true });
    const names = [
      'DisallowStartIfOnBatteries',
      'StopIfGoingOnBatteries',
      'StartWhenAvailable',
      'Interval',
      'Arguments',
    ];
    expect(names.map((name) => $(name).text())).toEqual([
      'false',
      'false',
      'true',
      'PT15M',
      '"--" "R&D’s \\"shop\\" <1>" "D:\\\\"',
    ]);
  });

  test('the launchd agent runs by the calendar, and leaves no file behind', async () => {
    const system = standInSchedulers();
    await launchd.add(job);
    const $ = load(system.read(), { xml: true });
    const under = (key, name) =>
      $(`key:contains(${key}) + * ${name}`)
        .toArray()
        .map((element) => $(element).text());
    expect(under('ProgramArguments', 'string')).toEqual(job.command);
    expect(under('EnvironmentVariables', 'string')).toEqual(['/a & b']);
    expect(under('StartCalendarInterval', 'integer')).toEqual(['0', '15', '30', '45']);
    await launchd.remove(job.id);
    expect(readdirSync(join(system.folder, 'Library', 'LaunchAgents'))).toEqual([]);
  });

  test.runIf(process.platform === 'linux')(
    'the job catches up on all that is due, and its result or its error is shown',
    async () => {
      const system = standInSchedulers();
      vi.stubEnv('https_proxy', 'http://me:hunter2@localhost:1');
      const server = await site({
        '/': links('/a', '/b', '/c'),
        '/a': page('A'),
        '/b': page('B'),
        '/c': page('C'),
      });
      const project = join(scratch(), 'it’s 100% "mine" $HOME.siteloupe');
      await cli(['crawl', server.url(), '--project', project]);
      const turnedOn = await cli(['monitor', project, '--batch-size', '1', '--schedule', 'on']);
      expect(turnedOn.stderr).toContain('cron runs this project’s monitor every 15 minutes');
      expect(await monitorSchedule(project)).toEqual({ scheduler: 'cron', isOn: true, lastRun: null });
      expect(system.read()).not.toContain('hunter2');
      const runJob = () =>
        new Promise((resolve) => exec(lastCronCommand(system.read()), { env: {} }, resolve));

      await runJob();
      expect((await monitorSchedule(project)).lastRun).toMatchObject({
        failed: false,
        outcome: 'Visited 3 pages and found 0 newly broken links.',
      });

      renameSync(project, `${project}.moved`);
      await runJob();
      expect((await cli(['monitor', project, '--schedule', 'status'])).stdout).toMatch(/failed: .*mine/);
      expect([await unscheduleMonitor(project), system.read()]).toEqual([
        { scheduler: 'cron', isOn: false, lastRun: null },
        '',
      ]);
    },
  );

  test('a project is not scheduled when its password could not be read, or when it is not trusted', async () => {
    const system = standInSchedulers();
    const server = await site({ '/': page('Home') });
    const [locked, received] = ['locked', 'received'].map((name) => join(scratch(), `${name}.siteloupe`));
    await cli(['crawl', server.url(), '--project', locked, '--basic-auth', 'me:hunter2']);
    await cli(['crawl', server.url(), '--project', received, '--allow-private'], {
      env: { SITELOUPE_HOME: scratch() },
    });
    await expect(scheduleMonitor(locked)).rejects.toThrow('could not read this project’s password');
    await expect(scheduleMonitor(received)).rejects.toThrow('siteloupe trust');
    expect(system.read()).toBe('');
  });
});
