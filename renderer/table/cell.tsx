import { Check } from 'lucide-react';
import { CHANGE_LABELS } from '../../shared/api/history.ts';
import type { Cell, ColumnInfo } from '../../shared/table.ts';
import { REASONS, VERDICTS } from '../../shared/verdict.ts';
import { formatCount, formatSize, formatTime, sentenceCase } from '../app/format.ts';
import { StatusBadge, VERDICT_LOOKS, VerdictBadge } from '../components/badge.tsx';
import { SeverityBadge } from '../components/severity.tsx';
import { UrlText } from '../components/url-text.tsx';

const LONGEST_SHOWN = 500;
/** Choices that are spelled otherwise than their codes. */
const CHOICE_WORDS = new Map([
  ['ok', 'OK'],
  ['confirmed', 'Confirmed by eye'],
  ['not-rechecked', CHANGE_LABELS['not-rechecked']],
]);
const reasons = new Map(Object.entries(REASONS));

const verdictOf = (value: Cell) => VERDICTS.find((verdict) => verdict === value);

export const reasonLabel = (code: string) => reasons.get(code)?.label ?? sentenceCase(code);

export const isNumeric = ({ type, display }: ColumnInfo) =>
  (type === 'integer' || type === 'number') && display !== 'status' && display !== 'time';

/** A value in the words of the window, as cells and filters show it. */
export function valueText({ display, choices, type }: ColumnInfo, value: Exclude<Cell, null>): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'number') {
    if (display === 'bytes') return formatSize(value);
    if (display === 'ms') return `${formatCount(value)} ms`;
    if (display === 'time') return formatTime(value);
    if (display === 'status') return String(value);
    return type === 'integer'
      ? formatCount(value)
      : value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
  }
  const verdict = display === 'verdict' && verdictOf(value);
  if (verdict) return VERDICT_LOOKS[verdict].label;
  if (display === 'reason') return reasonLabel(value);
  if (display === 'time' && !Number.isNaN(Date.parse(value))) return formatTime(Date.parse(value));
  return choices ? (CHOICE_WORDS.get(value) ?? sentenceCase(value)) : value;
}

export function CellValue({ column, value }: { column: ColumnInfo; value: Cell | undefined }) {
  if (value === null || value === undefined) return null;
  const { display } = column;
  const verdict = display === 'verdict' && verdictOf(value);
  if (verdict) return <VerdictBadge verdict={verdict} />;
  if (display === 'reason' && value === 'ok') return null;
  if (display === 'url') return <UrlText url={String(value)} />;
  if (display === 'status' && typeof value === 'number') return <StatusBadge status={value} />;
  if (display === 'severity') return <SeverityBadge severity={value} />;
  if (value === true) return <Check aria-label="Yes" role="img" className="muted" />;
  const text = valueText(column, value).slice(0, LONGEST_SHOWN);
  const title = display === 'reason' ? reasons.get(String(value))?.sentence : text;
  return (
    <span
      className={value === false || value === 0 ? 'truncate muted' : 'truncate'}
      title={typeof value === 'string' ? title : undefined}
    >
      {text}
    </span>
  );
}
