import { z } from 'zod';

export type Cell = string | number | boolean | null;
export type Row = Record<string, Cell>;

export interface ColumnInfo {
  /** The snake_case key in every export. */
  key: string;
  label: string;
  description: string;
  type: 'text' | 'integer' | 'number' | 'boolean';
  /** How the window shows it. Exports always hold the plain value. */
  display?: 'url' | 'status' | 'verdict' | 'reason' | 'severity' | 'bytes' | 'ms' | 'score' | 'time';
  /** The closed set of values, where there is one, for the filter builder. */
  choices?: readonly string[];
  /** Left out of the window's table until the user asks for it. */
  hidden?: boolean;
}

export const FILTER_OPERATORS = [
  'is',
  'is-not',
  'one-of',
  'contains',
  'not-contains',
  'starts-with',
  'ends-with',
  'less',
  'at-most',
  'greater',
  'at-least',
  'empty',
  'not-empty',
] as const;

const scalar = z.union([z.string(), z.number(), z.boolean()]);

export const filterSchema = z.strictObject({
  column: z.string(),
  operator: z.enum(FILTER_OPERATORS),
  value: z.union([scalar, z.array(scalar)]).optional(),
});

/** Some rows of a report in some order. Every count in the window carries the view that lists its rows. */
export const viewSchema = z.strictObject({
  report: z.string(),
  /** All must hold. */
  filters: z.array(filterSchema).optional(),
  search: z.string().optional(),
  sort: z.strictObject({ column: z.string(), descending: z.boolean() }).optional(),
});

export type Filter = z.infer<typeof filterSchema>;
export type View = z.infer<typeof viewSchema>;

/** A count, with the view that lists exactly the rows counted. */
export interface Figure {
  count: number;
  view: View;
}

const GROUP_KEYS: Record<string, string> = { 'broken-targets': 'link_url', 'broken-sources': 'url' };

/** The occurrences behind one row of `broken-targets` or `broken-sources`; null for any other report. */
export function childView(group: View, row: Row): View | null {
  const column = GROUP_KEYS[group.report];
  const value = column === undefined ? null : row[column];
  if (column === undefined || value === null || value === undefined) return null;
  const own: Filter = { column, operator: 'is', value };
  const inherited = group.report === 'broken-sources' ? (group.filters ?? []).filter(narrowsOccurrences) : [];
  return { report: 'broken-links', filters: [own, ...inherited] };
}

/** Whether a filter on `broken-sources` chooses which links are counted, rather than which pages are listed. */
export function narrowsOccurrences({ column }: Filter): boolean {
  return /^(link_|reason|verdict$|pages_affected$)/.test(column);
}

export interface RowPage {
  rows: Row[];
  /** One per row; stays the same while a crawl adds rows around it. */
  keys: string[];
}

export const EXPORT_FORMATS = ['csv', 'xlsx', 'json', 'jsonl', 'parquet', 'arrow'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];
