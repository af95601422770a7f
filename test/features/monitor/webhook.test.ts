import { expect, test } from 'vitest';
import { webhookOf } from '../../../electron/engine/features/monitor/webhook.ts';
import { monitor, testWebhook } from '../../../electron/engine/index.ts';
import { parseConfig } from '../../../shared/config.ts';
import { cli } from '../../support/cli.ts';
import { crawl } from '../../support/crawl.ts';
import { page, site } from '../../support/site.ts';

/** Each answers the text that its service would show, or nothing for a body that the service would refuse. */
const SERVICES = {
  slack: ({ text, blocks }) => text && blocks?.[0].text.text.length <= 3000 && blocks[0].text.text,
  discord: ({ content }) => content?.length <= 2000 && content,
  teams: ({ type, attachments }, bytes) =>
    type === 'message' &&
    bytes <= 28_000 &&
    attachments[0].contentType === 'application/vnd.microsoft.card.adaptive' &&
    attachments[0].content.body.map(({ inlines }) => inlines[0].text).join('\n'),
};

test('each service takes an alert about many long and hostile links, as text that mentions nobody', async () => {
  const posts = [];
  const hook = await site({
    '*': async (request) => {
      const bytes = Buffer.concat(await request.toArray());
      const body = JSON.parse(bytes);
      const shown = SERVICES[request.url.match(/\w+/)[0]]?.(body, bytes.length);
      posts.push({ body, shown });
      return { status: shown ? 200 : 400 };
    },
  });
  const server = await site({ '/': page('Home') });
  const { file } = await crawl(server);
  await monitor(file);
  for (const webhookFormat of Object.keys(SERVICES)) {
    const long = (n) => `/${webhookFormat}/${n}?\`@everyone[a](b)${'&a'.repeat(400)}`;
    const hrefs = ['http://<!channel>', ...Array.from({ length: 29 }, (_, n) => long(n))];
    server.routes['/'] = page('Home', hrefs.map((href) => `<a href="${href}">x</a>`).join(''));
    await monitor(file, { all: true, webhook: hook.url(`/${webhookFormat}`), webhookFormat });
  }
  const [slack, discord, teams] = posts;
  expect(slack.shown).toMatch(/^30 newly broken links.*&lt;!channel&gt;.*and \d+ more$/s);
  expect(JSON.stringify(slack.body)).not.toMatch(/<|"type":"mrkdwn"/);
  expect(discord.body.allowed_mentions).toEqual({ parse: [] });
  expect(discord.shown).toMatch(/^(`[^`\n]+`\n)+and \d+ more$/);
  expect(teams.shown).toMatch(/and 19 more$/);
  expect(JSON.stringify(teams.body)).not.toContain('"TextBlock"');

  expect(await testWebhook(file)).toEqual({ host: new URL(hook.origin).host, format: 'teams' });
  expect(posts.at(-1).shown).toContain(`A test from Siteloupe's monitor of ${server.url()}`);
  expect(await cli(['monitor', file, '--test-webhook', '--webhook-format', 'json'])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('answered 400'),
  });
  // Of the two, the test is what is done.
  expect(
    await cli(['monitor', file, '--test-webhook', '--mark-read', '--webhook-format', 'json']),
  ).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('answered 400'),
  });
});

test('the address tells the format', () => {
  const addresses = [
    'https://hooks.slack.com/services/T0/B0/x',
    'https://discord.com/api/webhooks/1/x',
    'https://discord.com/api/webhooks/1/x/slack',
    'https://prod-1.westus.logic.azure.com:443/workflows/x',
    'https://example.com/discord.com/api/',
  ];
  const formats = addresses.map((webhook) => webhookOf(parseConfig({ webhook })).format);
  expect(formats).toEqual(['slack', 'discord', 'slack', 'teams', 'json']);
});
