import type { Figure } from '../../shared/table.ts';

/** Every count with a view, at any depth of an answer. */
export function figuresIn(value): Figure[] {
  if (typeof value !== 'object' || value === null) return [];
  return 'view' in value ? [value] : Object.values(value).flatMap(figuresIn);
}
