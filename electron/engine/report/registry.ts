import { SiteloupeError } from '../../../shared/errors.ts';
import type { Report } from './definition.ts';

const modules = import.meta.glob<{ report: Report }>('./reports/*.ts', { eager: true });

export const REPORTS: Report[] = Object.values(modules).map(({ report }) => report);

export function findReport(name: string): Report {
  const report = REPORTS.find((candidate) => candidate.name === name);
  if (report) return report;
  const names = REPORTS.map((candidate) => candidate.name).join(', ');
  throw new SiteloupeError('input', `There is no report called "${name}"; the reports are ${names}.`);
}
