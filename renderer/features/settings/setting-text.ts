import type { Setting } from '../../../shared/config/setting.ts';
import { formatBytes, formatDuration } from '../../../shared/config/units.ts';

/** A setting's value as its text field shows it. */
export function toText({ kind }: Setting, value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number' && kind === 'duration') return formatDuration(value);
  if (typeof value === 'number' && kind === 'bytes') return formatBytes(value);
  if (Array.isArray(value)) return value.join('\n');
  if (typeof value !== 'object') return String(value);
  return Object.entries(value)
    .map(([name, text]) => `${name}: ${text}`)
    .join('\n');
}

/** What a text field's content stands for. Undefined asks for the default; text that fits nothing stays, to be refused. */
export function fromText({ kind }: Setting, text: string): unknown {
  const typed = text.trim();
  const lines = typed.split(/\s*\n\s*/).filter(Boolean);
  if (kind === 'list') return lines;
  if (typed === '') return undefined;
  if (kind === 'integer' || kind === 'number') {
    const digits = /^[1-9]\d{0,2}([, ]\d{3})+$/.test(typed) ? typed.replace(/\D/g, '') : typed;
    // To half the world 1.000 is a thousand, so it is not read as one.
    return (kind === 'integer' ? /^-?\d+$/ : /^-?\d*\.?\d+$/).test(digits) ? Number(digits) : typed;
  }
  if (kind !== 'headers') return kind === 'multiline' ? text : typed;
  if (!lines.every((line) => line.includes(':'))) return typed;
  return Object.fromEntries(lines.map((line) => line.split(/\s*:\s*(.*)/, 2)));
}
