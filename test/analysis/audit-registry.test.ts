import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { NearDuplicates } from '../../electron/engine/analysis/audit/duplicates.ts';
import { CATEGORIES, CHECKS } from '../../electron/engine/analysis/audit/registry.ts';
import { isValidHreflang } from '../../electron/engine/analysis/hreflang-codes.ts';
import { CHECK_IDS } from '../../shared/audit/check-ids.ts';
import { healthOf } from '../../shared/audit/health.ts';
import { characterCount, textWidth, weightedLength } from '../../shared/audit/text-width.ts';
import { thresholdSettings } from '../../shared/config/audit.ts';
import { parseConfig } from '../../shared/config.ts';
import { checksReference } from '../support/audit-reference.ts';
import { prose } from '../support/audit-site.ts';
import { cli } from '../support/cli.ts';
import { extract } from '../support/extract.ts';

const CHECKS_FOLDER = new URL('../../electron/engine/analysis/audit/checks/', import.meta.url);

it('defines each check once, and uses every threshold', () => {
  expect(new Set(CHECKS.map(({ id }) => id)).size).toBe(CHECKS.length);
  expect(CATEGORIES.map((name) => `${name.toLowerCase()}.ts`).sort()).toEqual(
    readdirSync(CHECKS_FOLDER).sort(),
  );
  expect(CHECKS.flatMap(({ thresholds = [] }) => thresholds).sort()).toEqual(
    Object.keys(thresholdSettings).sort(),
  );
});

it('gives each check a short name of its own, and a sentence for the client', () => {
  expect(new Set(CHECKS.map(({ title }) => title)).size).toBe(CHECKS.length);
  for (const { title, summary, action } of CHECKS) {
    expect(title.length, title).toBeLessThanOrEqual(26);
    expect(summary).toMatch(/^\S+( \S+){3,}\.$|”\.$/);
    expect(`${title} ${action}`).not.toMatch(/\bmend\b|(?<!private )address/i);
  }
});

it('keeps the database and the snapshot away from the checks', () => {
  const forbidden =
    /^import (?!type )[^;]*\/(gather\/|site-view|url-rows)|from '[^']*\/(store\/|snapshot|audit\.ts)/m;
  expect(
    readdirSync(CHECKS_FOLDER).filter((name) =>
      forbidden.test(readFileSync(new URL(name, CHECKS_FOLDER), 'utf8')),
    ),
  ).toEqual([]);
});

// The settings are validated in the window too, which cannot import the engine's checks.
it('keeps the ids that the settings accept up to date', () => {
  const lines = CATEGORIES.map((category) => {
    const ids = CHECKS.filter((check) => check.category === category).map(({ id }) => `'${id}'`);
    return `  ${category}: [${ids.join(', ')}],\n`;
  });
  const head =
    '// biome-ignore-all format: generated from the checks by "npx vitest run test/analysis/audit-registry.test.ts -u"';
  return expect(
    `${head}\nexport const CHECK_IDS_BY_CATEGORY = {\n${lines.join('')}} as const;\n`,
  ).toMatchFileSnapshot('../../shared/audit/check-ids.generated.ts');
});

it('keeps the reference page up to date', () =>
  expect(checksReference()).toMatchFileSnapshot('../../docs/reference/checks.md'));

it('refuses a check or a severity that does not exist', () => {
  expect(() => parseConfig({ disabledChecks: ['title-long'] })).toThrow(
    /"disabledChecks" must be a list of check ids/,
  );
  expect(() => parseConfig({ severities: { 'title-long': 'low' } })).toThrow(/"severities" must be/);
  expect(() => parseConfig({ severities: { noindex: 'grave' } })).toThrow(/critical, high/);
});

it('lists and explains the checks in a terminal, as they are configured', async () => {
  const [all, one, unknown] = await Promise.all([
    cli(['checks', '--disable-check', 'noindex']),
    cli(['checks', 'title-too-long', '--title-max-length', '70', '--json']),
    cli(['checks', 'nope']),
  ]);
  for (const id of CHECK_IDS) expect(all.stdout).toContain(` ${id} `);
  expect(all.stdout).toMatch(/ noindex +off /);
  expect(JSON.parse(one.stdout)).toMatchObject([
    { severity: 'low', thresholds: { titleMaxLength: 70, titleMaxPixels: 561 } },
  ]);
  expect([unknown.code, unknown.stderr]).toEqual([2, expect.stringContaining('no check called "nope"')]);
});

it('scores health by its formula', () => {
  const health = healthOf(
    [
      { id: 'a', severity: 'high', pages: 25 },
      { id: 'b', severity: 'critical', pages: 100 },
      { id: 'c', severity: 'info', pages: 100 },
    ],
    100,
  );
  expect(health.score).toBe(66);
  expect(health.deductions.map(({ check }) => check)).toEqual(['b', 'a']);
  expect(health.deductions.reduce((sum, { points }) => sum + points, 0)).toBeCloseTo(100 - 100 * 0.7 * 0.94);
  expect(healthOf([{ id: 'a', severity: 'low', pages: 1 }], 1e6).score).toBe(99);
  expect(healthOf([], 0).score).toBeNull();
});

it('measures text in characters and in Arial', () => {
  expect([characterCount('é😀'), weightedLength('a日本')]).toEqual([2, 5]);
  expect(['Wi ~', 'é', '日本'].map((text) => textWidth(text, 1000))).toEqual([
    944 + 222 + 278 + 584,
    556,
    2000,
  ]);
});

it('knows which hreflang codes exist', () => {
  expect(
    ['en', 'EN-gb', 'zh-Hant-TW', 'se', 'kl', 'dz-BT', 'x-default'].filter((code) => !isValidHreflang(code)),
  ).toEqual([]);
  expect(
    ['', 'en-UK', 'en_GB', 'jp', 'eng', 'en-EU', 'de-XY', 'us-en', 'es-419', 'en-001', 'zh-Hanz'].filter(
      isValidHreflang,
    ),
  ).toEqual([]);
});

it('finds the near-duplicates among many pages, and no page that is only half alike', () => {
  const pairs = 200;
  const pages = new NearDuplicates(pairs * 3);
  for (let pair = 0; pair < pairs; pair++) {
    const texts = [
      prose(`${pair}`, 400),
      `${prose(`${pair}`, 384)} ${prose(`near ${pair}`, 16)}`,
      `${prose(`${pair}`, 200)} ${prose(`far ${pair}`, 200)}`,
    ];
    texts.forEach((text, kind) => {
      const { facts } = extract(text, { read: 'peek' });
      if (facts) pages.add(pair * 3 + kind, facts);
    });
  }
  const found = [...pages.matches(0.9)];
  expect(found).toHaveLength(pairs * 2);
  for (const { id, otherId } of found) expect(otherId).toBe(id % 3 === 0 ? id + 1 : id - 1);
  expect(found.reduce((sum, { likeness }) => sum + likeness, 0) / found.length).toBeCloseTo(0.96, 1);
});
