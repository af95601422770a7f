export const formatCount = (count: number) => count.toLocaleString('en');

export const plural = (count: number, one: string, many = `${one}s`) =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** A time for a reader whose zone is unknown, such as `2026-03-01 14:05 UTC`. */
export const utcMinute = (at: number) => `${new Date(at).toISOString().slice(0, 16).replace('T', ' ')} UTC`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
