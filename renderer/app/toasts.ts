import { messageOf } from '../../shared/errors.ts';
import { createStore } from './store.ts';

export interface Toast {
  message: string;
  kind?: 'done' | 'error' | 'busy' | 'alert';
  action?: { label: string; run(): void };
}

const SHOWN_MS = { done: 5000, error: 15_000 };
const MOST_SHOWN = 4;

export const toasts = createStore<Toast[]>([]);

export const dismissToast = (gone: Toast) => toasts.set(toasts.get().filter((shown) => shown !== gone));

/** Answers the function that removes it. A `busy` toast stays until then, and an `alert` until it is dismissed. */
export function toast(message: string, { kind = 'done', action }: Omit<Toast, 'message'> = {}) {
  const added = { message, kind, action };
  toasts.set([...toasts.get().filter((shown) => shown.message !== message), added].slice(-MOST_SHOWN));
  const dismiss = () => dismissToast(added);
  if (kind === 'done' || kind === 'error') setTimeout(dismiss, SHOWN_MS[kind] * (action ? 2 : 1));
  return dismiss;
}

export function toastError(error: unknown) {
  toast(messageOf(error), { kind: 'error' });
}
