import { z } from 'zod';
import { type Filter, filterSchema } from '../table.ts';
import { SEVERITIES } from './check-ids.ts';

export const OWN_CATEGORY = 'Own checks';
const MOST_CHECKS = 100;

/** Lower-case letters and digits of any script, with `joint` in place of all else. */
export function slug(text: string, joint: string): string {
  return (
    text
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  ).join(joint);
}

export const ownCheckId = ({ name }: { name: string }) => `own-${slug(name, '-')}`;

function hasValue({ operator, value }: Filter): boolean {
  if (operator === 'empty' || operator === 'not-empty') return true;
  return value !== undefined && (operator === 'one-of' || !Array.isArray(value));
}

const ownCheckSchema = z.strictObject({
  name: z.string().trim().min(1).max(100),
  severity: z.enum(SEVERITIES).default('medium'),
  /** On the columns of `pages`. All must hold. */
  conditions: z.array(filterSchema.refine(hasValue, 'a condition lacks its value')).min(1),
  why: z.string().max(1000).default(''),
  howToFix: z.string().max(1000).default(''),
  enabled: z.boolean().default(true),
});

export type OwnCheck = z.output<typeof ownCheckSchema>;

export const ownChecksSchema = z
  .array(ownCheckSchema)
  .refine((checks) => checks.length <= MOST_CHECKS, `there can be ${MOST_CHECKS} at most`)
  .refine((checks) => new Set(checks.map(ownCheckId)).size === checks.length, 'two checks have the same name')
  .default([]);
