import { randomUUID } from 'node:crypto';
import type { monitorRequests } from '../../../../shared/api/monitor.ts';
import { commandLine } from '../../base/command-line.ts';
import { monitorSchedule, scheduleMonitor, unscheduleMonitor } from '../../project/schedule.ts';
import { scheduleLine } from '../../project/schedule-line.ts';
import { confirmPermissions } from '../../project/trust.ts';
import type { CoreContext } from '../core.ts';
import type { HostHandlers } from '../handler.ts';

export const monitorHostHandlers: HostHandlers<typeof monitorRequests, CoreContext> = {
  async 'monitor.run'({ all }, context) {
    const { file } = context;
    const { project } = await context.call('app.state', {});
    const secrets = await context.secrets(project?.crawls[0]?.starts[0]);
    const jobId = randomUUID();
    context.signal.throwIfAborted();
    context.signal.addEventListener('abort', () => void context.call('job.cancel', { jobId }));
    const result = await context
      .call('monitor.batch', { all, secrets }, jobId)
      // The first run adds a crawl.
      .finally(() => context.emit({ name: 'app.changed', data: null }));
    context.core.monitors.announce(file, result);
    return result;
  },
  'monitor.unread': (_, { core }) => core.monitors.unread(),
  async 'monitor.testWebhook'(_, context) {
    const secrets = await context.secrets((await context.config()).webhook ?? undefined);
    return context.call('monitor.postTest', { secrets });
  },
  'monitor.schedule': (_, { file }) => scheduleLine(commandLine(), file, process.platform),
  'monitor.scheduleState': (_, { file, core }) => monitorSchedule(file, core.host.home),
  async 'monitor.setSchedule'({ on }, { file, core: { host, settings, threads } }) {
    if (!on) return unscheduleMonitor(file, host.home);
    const state = await threads.quick().call('monitorState', file);
    await confirmPermissions(file, state.permissions, host.confirm);

    return scheduleMonitor(file, state, {
      home: host.home,
      hasStoredSecrets: await settings.hasStoredSecrets(file),
    });
  },
};
