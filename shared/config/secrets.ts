import { z } from 'zod';
import { type Config, flagOf, parseConfig, SETTINGS } from '../config.ts';
import { SiteloupeError } from '../errors.ts';
import { asOneEntry, entryProblem, paramMatcher, pathMatcher } from '../rules/matchers.ts';

/** Stands where a secret was left out. It has a colon so that it is still a valid `user:password`. */
export const SECRET_MASK = '********:********';

const SECRET_KEYS = Object.entries(SETTINGS)
  .filter(([, setting]) => setting.secret)
  .map(([key]) => key);
const URL_PASSWORD = /^([a-z]+:\/\/)[^/]*@/i;

/** The Redis client also takes its options from the query. */
const QUERY_PASSWORD = /([?&]\w*password=)[^&]*/gi;

function mask(value: string, key: string): string {
  if (value.startsWith('env:')) return value;
  // A proxy or Redis address is secret only in its user and password.
  const isAddress = !['headers', 'basicAuth', 'loginPassword', 'session'].includes(key);
  if (!isAddress) return SECRET_MASK;
  return value.replace(URL_PASSWORD, `$1${SECRET_MASK}@`).replace(QUERY_PASSWORD, `$1${SECRET_MASK}`);
}

function mapSecrets<Settings extends Partial<Config>>(
  config: Settings,
  change: (value: string, key: string) => string,
): Settings {
  const changed = Object.entries(config).flatMap(([key, value]): [string, unknown][] => {
    if (!SECRET_KEYS.includes(key) || !value) return [];
    if (typeof value === 'string') return [[key, change(value, key)]];
    const entries = Object.entries(value).map(([name, text]) => [name, change(String(text), key)]);
    return [[key, Object.fromEntries(entries)]];
  });
  return { ...config, ...Object.fromEntries(changed) };
}

/** Safe to store and to show: `env:NAME` references stay, and every other secret becomes the mask. */
export function maskSecrets<Settings extends Partial<Config>>(config: Settings): Settings {
  return mapSecrets(config, mask);
}

/** The settings in which a mask stands for a secret. */
export const maskedKeys = (config: Config): string[] =>
  Object.entries(config).flatMap(([key, value]) => (JSON.stringify(value).includes(SECRET_MASK) ? key : []));

const LITERAL_LISTS = {
  includePaths: pathMatcher,
  excludePaths: pathMatcher,
  excludeParams: paramMatcher,
  stripParams: paramMatcher,
};

/** Format 1 took "/blog, /shop" as one path. Such an entry keeps that meaning, although it can no longer be given. */
function withLiteralEntries(settings: unknown): unknown {
  const lists = z.record(z.string(), z.unknown()).safeParse(settings).data;
  if (!lists) return settings;
  const mended = Object.entries(LITERAL_LISTS).flatMap(([key, read]) => {
    const entries = z.array(z.string()).safeParse(lists[key]).data;
    return entries
      ? [[key, entries.map((entry) => (entryProblem(read, entry) ? asOneEntry(entry) : entry))]]
      : [];
  });
  return { ...lists, ...Object.fromEntries(mended) };
}

/** Settings read from a project file, which may come from anyone: it can choose a browser, but not name a program. */
export function parseStoredConfig(stored: unknown): Config {
  // Settings that were saved without a word on sampling go on crawling every URL.
  const settings = stored && typeof stored === 'object' ? { sampleJunk: false, ...stored } : stored;
  return withoutProgram(parseConfig(withLiteralEntries(settings)));
}

function withoutProgram<Settings extends Partial<Config>>(config: Settings): Settings {
  return /^(chrome|edge|chromium)$/.test(config.browser ?? 'chrome') ? config : { ...config, browser: null };
}

/** The settings that do not survive a project file, in clear, for a host to keep elsewhere. */
export function secretsOf(config: Partial<Config>): Partial<Config> {
  const masked = new Map(Object.entries(withoutProgram(maskSecrets(config))));
  return Object.fromEntries(
    Object.entries(config).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(masked.get(key)),
    ),
  );
}

/** Ready to use: references are read from `environment`, and a secret that is still masked is asked for. */
export function resolveSecrets(config: Config, environment: Record<string, string | undefined>): Config {
  return mapSecrets(config, (value, key) => {
    if (value.includes(SECRET_MASK)) {
      throw new SiteloupeError(
        'input',
        `This crawl needs the secret "${key}", which is never stored: give it again with --${flagOf(key)} or in Settings.`,
      );
    }
    if (!value.startsWith('env:')) return value;
    const found = environment[value.slice(4)];
    if (found === undefined) {
      throw new SiteloupeError(
        'input',
        `"${key}" names the environment variable ${value.slice(4)}, which is not set.`,
      );
    }
    return found;
  });
}
