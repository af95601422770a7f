import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createEventBatcher } from '../../electron/engine/api/event-batcher.ts';
import { safeFileName } from '../../electron/engine/api/file-name.ts';
import { openLog } from '../../electron/engine/api/log-file.ts';
import { mergeSettings } from '../../electron/engine/api/project-settings.ts';
import { jobMemory } from '../../electron/engine/base/job-memory.ts';
import { readLaunch } from '../../electron/main/arguments.ts';
import { menuTemplate } from '../../electron/main/menu.ts';
import { proxyFromPac } from '../../electron/main/system-proxy.ts';
import { boundsFor } from '../../electron/main/window-place.ts';
import { SECRET_MASK } from '../../shared/config/secrets.ts';
import { parseConfig } from '../../shared/config.ts';
import { scratch } from '../support/scratch.ts';

test.each([
  ['../../etc/passwd', 'etc-passwd'],
  ['127.0.0.1:8080', '127.0.0.1-8080'],
  ['CON.csv', 'CON-.csv'],
  ['report. ', 'report'],
  ['..', 'untitled'],
  ['a\u202Evsc.exe\n', 'a-vsc.exe-'],
  [`${'語'.repeat(200)}.parquet`, `${'語'.repeat(40)}.parquet`],
])('%j becomes a file name that every system accepts', (text, name) => expect(safeFileName(text)).toBe(name));

test('a second of constant events makes ten batches, and loses no document', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const batcher = createEventBatcher();
  const batches = [];
  batcher.onBatch((batch) => batches.push(batch));
  for (let done = 0; done < 1000; done++) {
    batcher.emit({ name: 'crawl.documents', data: [done] });
    batcher.emit({ name: 'crawl.progress', data: { done } });
    vi.advanceTimersByTime(1);
  }
  expect(batches.map((batch) => batch.length)).toEqual(Array(10).fill(2));
  expect(batches.flatMap(([documents]) => documents.data)).toEqual([...Array(1000).keys()]);
  expect(batches.at(-1)[1].data).toEqual({ done: 999 });
});

test('progress and cancelling cross shared memory', () => {
  const host = jobMemory();
  const thread = jobMemory(host.buffer);
  expect(host.read()).toBeNull();
  thread.progress(5e9, null);
  expect(host.read()).toEqual({ done: 5e9, total: null });
  host.cancel();
  expect(() => thread.progress(1, 2)).toThrow('Cancelled');
});

test('a masked secret that comes back keeps its value, and an edit around one is refused', () => {
  const current = parseConfig({ headers: { A: 'one', B: 'two' }, proxy: 'http://me:secret@proxy.test/' });
  expect(mergeSettings(current, { headers: { A: SECRET_MASK, C: 'three' } }).headers).toEqual({
    A: 'one',
    C: 'three',
  });
  expect(mergeSettings(current, { proxy: `http://${SECRET_MASK}@proxy.test/` })).toEqual(current);
  expect(() => mergeSettings(current, { proxy: `http://${SECRET_MASK}@other.test/` })).toThrow(
    'type it again',
  );
});

test('a project whose password is not at hand still takes other settings', () => {
  const current = parseConfig({ basicAuth: SECRET_MASK });
  expect(mergeSettings(current, { ...current, retries: 7 })).toEqual({ ...current, retries: 7 });
});

test('the log starts afresh past a megabyte, and a message cannot forge an entry', () => {
  const log = openLog(scratch());
  log.write('x'.repeat(1_100_000));
  log.write('one\n2030-01-01 two');
  expect(readFileSync(log.file, 'utf8')).toMatch(/^\S+ one\n {4}2030-01-01 two\n$/);
});

test.each([
  [[], { mode: 'window', file: null }],
  [['--no-sandbox', '-psn_0_1'], { mode: 'window', file: null }],
  [['--inspect=0', 'shop.siteloupe'], { mode: 'window', file: resolve('/work', 'shop.siteloupe') }],
  [
    ['--ozone-platform=headless', '--', 'monitor', 'a.siteloupe', '--json'],
    { mode: 'command', args: ['monitor', 'a.siteloupe', '--json'] },
  ],
  [['--', '--help'], { mode: 'command', args: ['--help'] }],
])('the app started with %j knows what is wanted', (argv, launch) =>
  expect(readLaunch(argv, '/work')).toEqual(launch),
);

test('a window whose screen has gone comes back on the main one, and fits it', () => {
  const laptop = { x: 0, y: 0, width: 1366, height: 728 };
  const place = { x: 2000, y: 100, width: 1800, height: 1000 };
  expect(boundsFor(place, [laptop, { x: 1366, y: 0, width: 2560, height: 1440 }], laptop)).toEqual(place);
  expect(boundsFor(place, [laptop], laptop)).toEqual({ width: 1366, height: 728 });
});

test.each([true, false])('the menu has each command once, and no shortcut twice (macOS: %s)', (mac) => {
  const commands = [];
  const menu = menuTemplate(
    { command: (name) => commands.push(name), showLog() {}, showDataFolder() {} },
    { mac },
  );
  const items = menu.flatMap(({ submenu }) => submenu ?? []);
  for (const item of items) item.click?.();
  expect(commands.sort().join(' ')).toBe(
    'about assistant crawl-again export new-project open-project palette pause-resume settings stop',
  );
  const shortcuts = items.flatMap(({ accelerator }) => accelerator ?? []);
  expect(new Set(shortcuts).size).toBe(shortcuts.length);
});

test('the system’s proxy is the first one that the engine speaks, and SOCKS is never bypassed', () => {
  const answers = ['DIRECT', 'PROXY a.test:8080; DIRECT', 'SOCKS5 s.test:1080;HTTPS b.test:443'];
  expect(answers.map(proxyFromPac)).toEqual([null, 'http://a.test:8080', 'https://b.test:443']);
  expect(() => proxyFromPac('SOCKS5 s.test:1080')).toThrow('not an HTTP proxy');
});
