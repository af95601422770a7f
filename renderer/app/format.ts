import { capitalised } from '../../shared/words.ts';

// The window's words are English, so its figures are too.
const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const decimal = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 });
const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 });
const moment = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
const day = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium' });
const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });

export const formatCount = (count: number) => whole.format(count);
export const formatShortCount = (count: number, from = 10_000) =>
  (count < from ? whole : compact).format(count);
export const formatTime = (ms: number) => moment.format(ms);
export const formatDay = (ms: number) => day.format(ms);
export const formatClock = (ms: number) => clock.format(ms);

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${decimal.format(bytes / 1024)} KB` : `${decimal.format(bytes / 1024 ** 2)} MB`;
}

export function formatSpan(ms: number): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** "not-found" becomes "Not found". */
export function sentenceCase(code: string): string {
  return capitalised(code.replace(/(?<=.)[-_]/g, ' '));
}

/** Makes a sentence of a problem that is worded as part of one. */
export const asSentence = (problem: string) => `${problem.charAt(0).toUpperCase()}${problem.slice(1)}.`;

/** Whether `text` has every word of a search, in any case and order. */
export function hasWords(text: string, search: string): boolean {
  const lower = text.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}

export const isWebUrl = (url: string) => /^https?:\/\//i.test(url);

export { readableUrl } from '../../shared/readable-url.ts';

export const MOD_KEY = /Mac/.test(navigator.platform) ? '⌘' : 'Ctrl+';
