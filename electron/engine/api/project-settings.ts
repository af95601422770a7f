import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { ArgsOf } from '../../../shared/api.ts';
import { intervalProblem } from '../../../shared/config/monitor.ts';
import { maskedKeys, maskSecrets, SECRET_MASK, secretsOf } from '../../../shared/config/secrets.ts';
import { type Config, parseConfig, SETTINGS } from '../../../shared/config.ts';
import { messageOf, SiteloupeError } from '../../../shared/errors.ts';
import { jsonFile } from '../base/json-file.ts';
import { confirmSettings, trustEdit } from '../project/trust.ts';
import type { HostServices } from './host.ts';
import type { QueryThreads } from './query-threads.ts';
import { createSecretStore } from './secret-store.ts';
import { systemProxyFor } from './system-proxy.ts';

const record = z.record(z.string(), z.unknown());
const labels = new Map(Object.entries(SETTINGS).map(([key, { label }]) => [key, label]));
const labelOf = (key: string) => labels.get(key) ?? key;

/** The window never sees a secret, so a value that comes back as it was shown means the one that is stored. */
function unmask(given: unknown, shown: unknown, clear: unknown): unknown {
  if (typeof given === 'string') return given === shown ? clear : given;
  const [givenParts, shownParts, clearParts] = [given, shown, clear].map(
    (value) => record.safeParse(value).data,
  );
  if (!givenParts || !shownParts || !clearParts) return given;
  return Object.fromEntries(
    Object.entries(givenParts).map(([key, value]) => [key, unmask(value, shownParts[key], clearParts[key])]),
  );
}

/** A mask among the `changes` stands for the secret that `source` has there. */
export function mergeSettings(current: Config, changes: Record<string, unknown>, source = current): Config {
  const shown = record.parse(maskSecrets(source));
  const unmasked = record.parse(unmask(changes, shown, source));
  for (const [key, value] of Object.entries(unmasked)) {
    if (typeof value !== 'string' || !value.includes(SECRET_MASK) || value === shown[key]) continue;
    throw new SiteloupeError(
      'input',
      `${labelOf(key)} was changed around a hidden password; type it again in full.`,
    );
  }
  const config = parseConfig({ ...current, ...unmasked }, labelOf);
  // A project that already holds such intervals can still have its other settings changed.
  const problem =
    ('minIntervalMs' in changes || 'maxIntervalMs' in changes) && intervalProblem(config, labelOf);
  if (problem) throw new SiteloupeError('input', problem);
  return config;
}

/** Under this name the secret store keeps the secrets of the next new project. */
const NEXT_PROJECT = '';
const UNDOABLE_EDITS = 500;

export type ProjectSettings = ReturnType<typeof createProjectSettings>;

/** Settings in clear: what a project file holds, joined with its secrets. A null `file` means the next new project. */
export function createProjectSettings(host: HostServices, threads: QueryThreads) {
  const secrets = createSecretStore(host);
  const nextProject = jsonFile(join(host.home, 'next-project.json'), record, {});
  /** What the next new project gets, which holds even where the data folder cannot be written. */
  let next: Config | undefined;
  const beforeEdits = new LRUCache<string, Config>({ max: UNDOABLE_EDITS });

  async function read(file: string | null): Promise<Config> {
    if (file === null) {
      next ??= parseConfig({ ...(await nextProject.read()), ...(await secrets.load(NEXT_PROJECT)) });
      return next;
    }
    return parseConfig({ ...(await threads.quick().call('settings', file)), ...(await secrets.load(file)) });
  }

  async function startsOf(file: string): Promise<string[]> {
    const { crawls } = await threads.quick().call('describe', { file, keep: false });
    return crawls.flatMap(({ starts }) => starts);
  }

  async function write(file: string | null, config: Config): Promise<void> {
    if (file === null) {
      next = config;
      await nextProject.update(() => maskSecrets(config)).catch((error) => host.log?.write(messageOf(error)));
    } else {
      trustEdit(file, await read(file), config, await startsOf(file));
      await threads.slow((thread) => thread.call('saveSettings', { file, config }));
    }
    await secrets.save(file ?? NEXT_PROJECT, secretsOf(config));
  }

  return {
    read,
    write,

    async edit(file: string | null, { settings, id, undoes }: ArgsOf<'settings.update'>): Promise<Config> {
      const current = await read(file);
      const config = mergeSettings(current, settings, beforeEdits.get(`${undoes} ${file}`));
      if ('extractions' in settings) await threads.quick().call('checkExtractions', config.extractions);
      await write(file, config);
      if (id !== undefined) beforeEdits.set(`${id} ${file}`, current);
      return config;
    },

    /** Puts the settings back as they were before an edit. */
    async rollBack(file: string, editId: string): Promise<void> {
      const before = beforeEdits.get(`${editId} ${file}`);
      if (before) await write(file, before);
    },

    async forgotten(file: string | null): Promise<string[]> {
      return maskedKeys(await read(file));
    },

    /** As `read`, with the system's proxy for `url` where neither the settings nor the environment name one. */
    async forCrawl(file: string, url?: string): Promise<Config> {
      const config = await read(file);
      await confirmSettings(file, config, await startsOf(file), host.confirm);
      return { ...config, proxy: config.proxy ?? (await systemProxyFor(host, url)) };
    },
    /** For a project that has just been made with these settings. */
    adopt(file: string, config: Config): Promise<void> {
      trustEdit(file, {}, config, []);
      return secrets.save(file, secretsOf(config));
    },
    hasStoredSecrets: secrets.isOnDisk,
    forget: (file: string) => secrets.save(file, {}),
  };
}
