import { CHECK_IDS_BY_CATEGORY } from '../../../shared/audit/check-ids.ts';
import type { CheckInfo } from '../../../shared/audit/results.ts';
import type { BuiltInCheck, Check } from './check.ts';

export interface RegisteredCheck extends Check {
  category: string;
}

const modules = import.meta.glob<{ checks: BuiltInCheck[] }>('./checks/*.ts', { eager: true });
const defined = Object.values(modules).flatMap(({ checks }) => checks);

export const CHECKS: RegisteredCheck[] = Object.entries(CHECK_IDS_BY_CATEGORY).flatMap(([category, ids]) =>
  ids.flatMap((id) => defined.filter((check) => check.id === id).map((check) => ({ ...check, category }))),
);

export function describeCheck({
  id,
  category,
  severity,
  title,
  why,
  howToFix,
  thresholds = [],
}: RegisteredCheck): CheckInfo {
  return { id, category, severity, title, why, howToFix, thresholds };
}
