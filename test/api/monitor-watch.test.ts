import { expect, onTestFinished, test } from 'vitest';
import { createEngine } from '../../electron/engine/api/engine.ts';
import { crawl } from '../support/crawl.ts';
import { scratch } from '../support/scratch.ts';
import { links, page, site } from '../support/site.ts';

test('a ticked project is monitored while another is open, and its alert is unread after a restart', async () => {
  const home = scratch();
  const start = () => {
    const engine = createEngine({
      kind: 'browser',
      home,

      chooseDestination: async () => null,
    });
    onTestFinished(() => engine.close());
    return engine;
  };
  const server = await site({ '/': page('Home', links('/a')), '/a': page('A') });
  const [{ file: path }, other] = [await crawl(server), await crawl(server)];
  delete server.routes['/a'];

  const first = start();
  const news = new Promise((resolve) =>
    first.subscribe(({ name, data }) => name === 'monitor.news' && resolve(data)),
  );
  await first.call('preferences.set', { key: `monitor:${path}`, value: true });
  await first.call('project.open', { path: other.file });
  expect(await news).toEqual({ path, alerts: ['1 newly broken link: /a'], error: null });
  await expect(first.call('settings.update', { settings: { maxIntervalMs: 60_000 } })).rejects.toThrow(
    'Longest interval (1m) cannot be shorter than Shortest interval (1h).',
  );
  await first.close();

  const second = start();
  expect(await second.call('monitor.unread', {})).toMatchObject([{ path, alerts: ['1 unread alert'] }]);
  await second.call('project.open', { path });
  expect((await second.call('monitor.status', { crawlId: 2 })).unread.count).toBe(1);
  await second.call('monitor.markRead', {});
  expect(await second.call('monitor.unread', {})).toEqual([]);
});
