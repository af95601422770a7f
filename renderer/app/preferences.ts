import { useMemo, useSyncExternalStore } from 'react';
import type { z } from 'zod';
import { api } from './api.ts';
import { createStore } from './store.ts';
import { toastError } from './toasts.ts';

const SAVE_DELAY_MS = 250;
const preferences = createStore<Record<string, unknown>>({});
const unsaved = new Map<string, unknown>();
let timer: ReturnType<typeof setTimeout> | undefined;

export async function loadPreferences() {
  preferences.set({ ...(await api.call('preferences.all', {})), ...Object.fromEntries(unsaved) });
}

export function savePreferences() {
  timer = unsaved.size > 0 ? setTimeout(savePreferences, SAVE_DELAY_MS) : undefined;
  for (const [key, value] of unsaved) api.call('preferences.set', { key, value }).catch(toastError);
  unsaved.clear();
}

export const readPreference = (key: string): unknown => preferences.get()[key];

function setPreference(key: string, value: unknown) {
  preferences.set({ ...preferences.get(), [key]: value });
  unsaved.set(key, value);
  // The first change is saved at once; those that follow it closely, as in a drag, are gathered.
  if (timer === undefined) savePreferences();
}

/** Like `useState`, remembered per user. A stored value that does not fit the schema gives way to the fallback. */
export function usePreference<Value>(key: string, schema: z.ZodType<Value>, fallback: NoInfer<Value>) {
  const stored = useSyncExternalStore(preferences.subscribe, () => preferences.get()[key]);
  const parsed = useMemo(() => schema.safeParse(stored), [schema, stored]);
  return [parsed.success ? parsed.data : fallback, (value: Value) => setPreference(key, value)] as const;
}
