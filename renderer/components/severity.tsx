import { SEVERITIES, type Severity } from '../../shared/audit/check-ids.ts';
import { sentenceCase } from '../app/format.ts';
import { Badge, type Tone } from './badge.tsx';

export const SEVERITY_TONES: Record<Severity, Tone> = {
  critical: 'red',
  high: 'red',
  medium: 'amber',
  low: 'grey',
  info: 'accent',
};

export const SEVERITY_OPTIONS = SEVERITIES.map((value) => ({ value, label: sentenceCase(value) }));

/** Takes a cell of any report. */
export function SeverityBadge({ severity }: { severity: unknown }) {
  const known = SEVERITIES.find((one) => one === severity);
  return <Badge tone={known && SEVERITY_TONES[known]}>{sentenceCase(String(severity))}</Badge>;
}
