import { z } from 'zod';
import { auditSettings } from './config/audit.ts';
import { extractionSettings } from './config/extraction.ts';
import { limitSettings } from './config/limits.ts';
import { monitorSettings } from './config/monitor.ts';
import { renderSettings } from './config/render.ts';
import { accessSettings, speedSettings } from './config/requests.ts';
import { ruleSettings } from './config/rules.ts';
import { scopeSettings } from './config/scope.ts';
import type { Setting } from './config/setting.ts';
import { workersSettings } from './config/workers.ts';
import { SiteloupeError } from './errors.ts';

/** The one schema behind the flags, the config file, the library's options and the settings form. */
export const SETTINGS = {
  ...scopeSettings,
  ...ruleSettings,
  ...speedSettings,
  ...accessSettings,
  ...renderSettings,
  ...extractionSettings,
  ...auditSettings,
  ...monitorSettings,
  ...workersSettings,
  ...limitSettings,
};

export const SETTING_GROUPS: { id: string; title: string; settings: Record<string, Setting> }[] = [
  { id: 'scope', title: 'What to crawl', settings: scopeSettings },
  { id: 'rules', title: 'Rules and rewrites', settings: ruleSettings },
  { id: 'speed', title: 'Speed and patience', settings: speedSettings },
  { id: 'access', title: 'Identity and network', settings: accessSettings },
  {
    id: 'render',
    title: 'JavaScript and extraction',
    settings: { ...renderSettings, ...extractionSettings },
  },
  { id: 'audit', title: 'Audit', settings: auditSettings },
  { id: 'monitor', title: 'Monitoring', settings: monitorSettings },
  { id: 'workers', title: 'Other machines', settings: workersSettings },
  { id: 'limits', title: 'Limits', settings: limitSettings },
];

type Settings = typeof SETTINGS;
export type SettingKey = keyof Settings;
export type Config = { [Key in SettingKey]: z.output<Settings[Key]['schema']> };
export type ConfigInput = { [Key in SettingKey]?: z.input<Settings[Key]['schema']> };

const settingsByKey = new Map<string, Setting>(Object.entries(SETTINGS));

/** The flag of a setting, without its dashes: `timeoutMs` is `timeout`. */
export function flagOf(key: string): string {
  return (
    settingsByKey.get(key)?.flag ??
    key.replace(/Ms$/, '').replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
  );
}

function unknownOption(key: string): string {
  const plain = (name: string) => name.toLowerCase().replace(/[-_]/g, '');
  const near = [...settingsByKey.keys()].find((known) =>
    [known, flagOf(known)].map(plain).includes(plain(key)),
  );
  return `Unknown option "${key}"${near ? `: did you mean "${near}"?` : '.'}`;
}

/** Why a value is not acceptable for a setting, as the end of a sentence that starts with its name; else null. */
export function settingProblem(setting: Setting, value: unknown): string | null {
  const issue = setting.schema.safeParse(value).error?.issues[0];
  if (!issue) return null;
  // A refinement that brings its own words knows more than the general expectation does.
  const own = issue.code === 'custom' && issue.message !== 'Invalid input' ? ` (${issue.message})` : '';
  return `must be ${setting.expected}${setting.secret ? '' : `, not ${JSON.stringify(value)}`}${own}.`;
}

/** Validates options and fills in the defaults. `nameOf` lets the command line speak of flags. */
export function parseConfig(input: unknown = {}, nameOf = (key: string) => `Option "${key}"`): Config {
  const given = z.record(z.string(), z.unknown()).safeParse(input).data;
  if (!given) throw new SiteloupeError('input', 'The options must be an object of settings.');
  const unknown = Object.keys(given).find((key) => !settingsByKey.has(key));
  if (unknown !== undefined) throw new SiteloupeError('input', unknownOption(unknown));
  const entries = [...settingsByKey].map(([key, setting]) => {
    const parsed = setting.schema.safeParse(given[key]);
    if (!parsed.success)
      throw new SiteloupeError('input', `${nameOf(key)} ${settingProblem(setting, given[key])}`);
    return [key, parsed.data];
  });
  // Every key of SETTINGS has just been parsed by its own schema.
  return Object.fromEntries(entries) as Config;
}

/** As `parseConfig`, but without the defaults: for settings that are laid over others. */
export function parseOverrides(input: object, nameOf?: (key: string) => string): Partial<Config> {
  const given = new Map(Object.entries(input));
  return Object.fromEntries(
    Object.entries(parseConfig(input, nameOf)).filter(([key]) => given.get(key) !== undefined),
  );
}
