import { expect, onTestFinished, test } from 'vitest';
import { commandsOf, exampleFolder } from '../support/doc-examples.ts';
import { startRedis } from '../support/redis.ts';

test('the workers’ example renders a site through Redis', async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const folder = await exampleFolder('reference/workers', { REDIS_URL: redis.url });
  const [worker, ...others] = commandsOf('reference/workers');
  expect(others).toHaveLength(1);
  // The example site is on loopback.
  for (const args of [[...worker, '--allow-private'], ...others]) await folder.runCommand(args);
});
