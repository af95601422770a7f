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
  display?:
    | 'url'
    | 'status'
    | 'verdict'
    | 'reason'
    | 'severity'
    | 'result'
    | 'bytes'
    | 'ms'
    | 'score'
    | 'time'
    | 'date';
  /** The closed set of values, where there is one, for the filter builder. */
  choices?: readonly string[];
  /** Left out of the window's table until the user asks for it. */
  hidden?: boolean;
}

const FILTER_OPERATORS = [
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
  /** Only the rows of this segment. A report that describes the whole site, such as `sitemaps`, ignores it. */
  segment: z.string().optional(),
  sort: z.strictObject({ column: z.string(), descending: z.boolean() }).optional(),
});

export type Filter = z.infer<typeof filterSchema>;
export type View = z.infer<typeof viewSchema>;

/** A count, with the view that lists exactly the rows counted. */
export interface Figure {
  count: number;
  view: View;
}

export const is = (column: string, value: Cell | undefined): Filter => ({
  column,
  operator: 'is',
  value: value ?? '',
});

export const inSegment = (view: View, segment: string | null | undefined): View =>
  segment ? { ...view, segment } : view;

/** Picks the links with the same fault as a row of `broken-targets` or `broken-links`. */
function sameFault(row: Row): Filter[] {
  if (row.reason === 'missing-fragment') return [is('link_url', row.link_url)];
  return [is('link_target', row.link_target ?? row.link_url), is('reason', row.reason)];
}

/** The occurrences behind one row of `broken-targets` or `broken-sources`; null for any other report. */
export function childView({ report, filters = [], segment }: View, row: Row): View | null {
  if (report === 'broken-targets')
    return inSegment({ report: 'broken-links', filters: sameFault(row) }, segment);
  if (report !== 'broken-sources') return null;
  return { report: 'broken-links', filters: [is('url', row.url), ...filters.filter(narrowsOccurrences)] };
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

export const textOrNull = (cell: Cell | undefined) => (typeof cell === 'string' ? cell : null);
