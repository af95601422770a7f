import type { Digest, Trouble } from './digest.ts';

const any =
  (...verdicts: Trouble[]) =>
  (digest: Digest) =>
    verdicts.some((verdict) => digest[verdict].count > 0);

/** The levels of --fail-on, each with the question that decides exit code 1. */
export const FAIL_ON = {
  broken: any('broken'),
  suspect: any('broken', 'suspect'),
  unverified: any('broken', 'suspect', 'unverified'),
  none: any(),
};

export type FailOn = keyof typeof FAIL_ON;
