import { z } from 'zod';

/** `confirmed`: someone opened an unverified link and saw that it works. */
export const MARK_STATUSES = ['accepted', 'false-alarm', 'confirmed'] as const;
export type MarkStatus = (typeof MARK_STATUSES)[number];

/** The first two count towards the fix list, the health score and exit codes. */
export const FINDING_STATUSES = ['open', 'regression', ...MARK_STATUSES] as const;

/** A finding, or without `check` the links to `url`. */
export const markSubject = z.strictObject({ url: z.string().min(1), check: z.string().optional() });
export type MarkSubject = z.infer<typeof markSubject>;

export const markSchema = z.strictObject({
  status: z.enum(MARK_STATUSES),
  note: z.string().trim().max(10_000).optional(),
});
export type MarkChoice = z.infer<typeof markSchema>;

export interface Mark {
  url: string;
  /** Null for a link. */
  check: string | null;
  status: MarkStatus;
  note: string | null;
  at: number;
}
