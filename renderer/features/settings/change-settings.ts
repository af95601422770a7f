import { auditSettings } from '../../../shared/config/audit.ts';
import type { Setting } from '../../../shared/config/setting.ts';
import { type Config, parseConfig, SETTINGS } from '../../../shared/config.ts';
import { api } from '../../app/api.ts';
import { queryClient } from '../../app/queries.ts';
import { appState } from '../../app/state.ts';
import { createStore } from '../../app/store.ts';
import { toastError } from '../../app/toasts.ts';
import { auditAgain } from '../findings/reaudit.ts';

export type Patch = Record<string, unknown>;

export const DEFAULTS: Patch = parseConfig();
const settingsByKey = new Map<string, Setting>(Object.entries(SETTINGS));
const HISTORY_LENGTH = 100;

/** Each step holds the values that taking it restores. */
export const history = createStore<{ undo: Patch[]; redo: Patch[] }>({ undo: [], redo: [] });

const projectPath = () => appState.get()?.project?.path;
let historyOf = projectPath();
appState.subscribe(() => {
  if (projectPath() !== historyOf) history.set({ undo: [], redo: [] });
  historyOf = projectPath();
});

export const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
const isSecret = (key: string) => settingsByKey.get(key)?.secret === true;

function select(values: Patch, keep: (key: string, value: unknown) => boolean): Patch {
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => keep(key, value)));
}

export const changedFromDefaults = (config: Patch) =>
  select(config, (key, value) => !same(value, DEFAULTS[key]));
export const withoutSecrets = (config: Patch) => select(config, (key) => !isSecret(key));
export const defaultsFor = (keys: string[]) => select(DEFAULTS, (key) => keys.includes(key));

/** Answers the values that were replaced, or null when nothing changed. */
async function store(edit: (config: Config) => Patch): Promise<Patch | null> {
  const queryKey = ['settings.get', projectPath(), {}];
  const cached = queryClient.getQueryState<Config>(queryKey);
  try {
    // With settings at hand nothing is awaited, so an edit that ends by a click on "Start crawl" is sent first.
    const before = cached?.data && !cached.isInvalidated ? cached.data : await api.call('settings.get', {});
    const values: Patch = before;
    const settings = select(edit(before), (key, value) => !same(value, values[key]));
    if (Object.keys(settings).length === 0) return null;
    const stored = api.call('settings.update', { settings });
    void queryClient.cancelQueries({ queryKey }, { revert: false });
    queryClient.setQueryData(queryKey, { ...before, ...withoutSecrets(settings) });
    await stored;
    if (Object.keys(settings).some((key) => key in auditSettings)) void auditAgain();
    // A secret comes back masked, so there is nothing to restore it from.
    return withoutSecrets(select(values, (key) => key in settings));
  } catch (error) {
    toastError(error);
    return null;
  } finally {
    void queryClient.invalidateQueries({ queryKey });
  }
}

/** Stores an edit as one step that can be undone. Answers whether anything changed; a failure is shown. */
export async function changeSettings(edit: (config: Config) => Patch): Promise<boolean> {
  const replaced = await store(edit);
  if (replaced && Object.keys(replaced).length > 0)
    history.set({ undo: [...history.get().undo, replaced].slice(-HISTORY_LENGTH), redo: [] });
  return replaced !== null;
}

async function travel(from: 'undo' | 'redo', to: 'undo' | 'redo') {
  const step = history.get()[from].at(-1);
  if (!step) return;
  history.set({ ...history.get(), [from]: history.get()[from].slice(0, -1) });
  const replaced = await store(() => step);
  if (replaced) history.set({ ...history.get(), [to]: [...history.get()[to], replaced] });
}

export const undo = () => travel('undo', 'redo');
export const redo = () => travel('redo', 'undo');
export const offerUndo = { action: { label: 'Undo', run: undo } };
