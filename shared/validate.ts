import type { z } from 'zod';
import { SiteloupeError } from './errors.ts';

/** `what` starts the sentence "… is not valid". */
export function validate<Value>(what: string, schema: z.ZodType<Value>, given: unknown): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new SiteloupeError('input', `${what} is not valid (${problems.join('; ')}).`);
}
