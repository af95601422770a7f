const DURATION_UNITS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
const BYTE_UNITS = { GB: 1024 ** 3, MB: 1024 ** 2, KB: 1024, B: 1 };

function parse(text: string, units: Record<string, number>): number | null {
  if (text.trim() === '0') return 0;
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([a-z]+)$/i.exec(text.trim()) ?? [];
  const factor = Object.entries(units).find(([name]) => name.toLowerCase() === unit?.toLowerCase())?.[1];
  return factor === undefined ? null : Math.round(Number(amount) * factor);
}

function format(value: number, units: Record<string, number>): string {
  const fitting = Object.entries(units).find(([, factor]) => value >= factor && value % factor === 0);
  return fitting ? `${value / fitting[1]}${fitting[0]}` : '0';
}

/** Milliseconds for "200ms", "30s", "5m", "2h" or "1d"; null for anything else, a bare number included. */
export const parseDuration = (text: string) => parse(text, DURATION_UNITS);
export const formatDuration = (ms: number) => format(ms, DURATION_UNITS);
export const parseBytes = (text: string) => parse(text, BYTE_UNITS);
export const formatBytes = (bytes: number) => format(bytes, BYTE_UNITS);
