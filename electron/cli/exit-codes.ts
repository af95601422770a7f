export const EXIT = {
  /** Done, and nothing failed. */
  ok: 0,
  /** Done, and something failed: by default, a broken link. */
  failed: 1,
  /** Bad usage or input. */
  usage: 2,
  /** The work could not be finished. */
  incomplete: 3,
} as const;
