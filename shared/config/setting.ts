import { z } from 'zod';
import { formatBytes, formatDuration, parseBytes, parseDuration } from './units.ts';

/** How a flag is parsed and which control the settings form shows. `structured` values are JSON as a flag. */
export type SettingKind =
  | 'boolean'
  | 'integer'
  | 'number'
  | 'duration'
  | 'bytes'
  | 'text'
  | 'multiline'
  | 'path'
  | 'choice'
  | 'choices'
  | 'list'
  | 'headers'
  | 'structured';

export interface SettingText {
  label: string;
  description: string;
  /** Without dashes. Defaults to the key in kebab case, less a trailing unit. */
  flag?: string;
  /** Never stored or printed in clear. A value of the form `env:NAME` is read from the environment. */
  secret?: boolean;
}

export interface Setting<Schema extends z.ZodType = z.ZodType> extends SettingText {
  kind: SettingKind;
  schema: Schema;
  /** Completes "… must be". */
  expected: string;
  choices?: readonly string[];
  /** A `structured` flag also takes text that is not JSON, which the schema reads. */
  shorthand?: boolean;
}

export function setting<Schema extends z.ZodType>(
  kind: SettingKind,
  schema: Schema,
  expected: string,
  text: SettingText,
): Setting<Schema> {
  return { kind, schema, expected, ...text };
}

export const toggle = (initial: boolean, text: SettingText) =>
  setting('boolean', z.boolean().default(initial), 'true or false', text);

export const count = (initial: number, min: number, max: number, text: SettingText) =>
  setting(
    'integer',
    z.int().min(min).max(max).default(initial),
    `a whole number from ${min} to ${max}`,
    text,
  );

/** A whole number, or null for no limit. */
export const optionalCount = (min: number, text: SettingText) =>
  setting('integer', z.int().min(min).nullable().default(null), `a whole number of ${min} or more`, text);

function measured(parse: (text: string) => number | null, initial: number, min: number, max: number) {
  return z
    .union([z.number(), z.string().transform((value) => parse(value) ?? Number.NaN)])
    .pipe(z.number().min(min).max(max))
    .default(initial);
}

/** Milliseconds as a number, or text with a unit. */
export const duration = (initialMs: number, minMs: number, maxMs: number, text: SettingText) =>
  setting(
    'duration',
    measured(parseDuration, initialMs, minMs, maxMs),
    `a duration with a unit (200ms, 30s, 1d) from ${formatDuration(minMs)} to ${formatDuration(maxMs)}`,
    text,
  );

export const size = (initial: number, min: number, max: number, text: SettingText) =>
  setting(
    'bytes',
    measured(parseBytes, initial, min, max),
    `a size with a unit (500KB, 32MB) from ${formatBytes(min)} to ${formatBytes(max)}`,
    text,
  );

export const optionalText = (kind: 'text' | 'multiline' | 'path', text: SettingText) =>
  setting(kind, z.string().nullable().default(null), 'text', text);

export const list = (item: z.ZodType<string, string>, expected: string, text: SettingText) =>
  setting('list', z.array(item).default([]), expected, text);

export function choice<const Value extends string>(choices: readonly [Value, ...Value[]], text: SettingText) {
  return {
    ...setting('choice', z.enum(choices).default(choices[0]), `one of ${choices.join(', ')}`, text),
    choices,
  };
}
