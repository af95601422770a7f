import type { Cell, ColumnInfo, Figure, Row, RowPage, View } from '../../../shared/table.ts';
import type { Db } from '../store/sqlite.ts';
import type { Column } from './definition.ts';
import { crawlStamp } from './query/cache.ts';
import { findColumn } from './query/filters.ts';
import { installFunctions } from './query/functions.ts';
import { findReport, REPORTS } from './registry.ts';
import { rowsOf } from './runs.ts';

export interface ColumnChoice {
  /** These columns in this order; by default all but those given only on request. */
  columns?: string[];
  /** Adds `html` to `documents`. */
  includeHtml?: boolean;
}

/** Checks the crawl, the report, the filters and the columns, and runs no query yet. */
export function openView(db: Db, crawlId: number, view: View, choice: ColumnChoice = {}) {
  const report = findReport(view.report);
  const scope = { db, crawlId };
  crawlStamp(scope);
  installFunctions(db);
  const known = report.columns(scope);
  const keys = new Set(
    choice.columns?.length ? choice.columns : known.filter((c) => !c.onRequest).map((c) => c.key),
  );
  if (choice.includeHtml && known.some((column) => column.key === 'html')) keys.add('html');
  const columns = [...keys].map((key) => findColumn(known, key));
  return { report, columns, query: report.query(scope, view) };
}

export function listReports(): { name: string; label: string; rowIs: string }[] {
  return REPORTS.map(({ name, label, rowIs }) => ({ name, label, rowIs }));
}

export function reportColumns(db: Db, crawlId: number, report: string): ColumnInfo[] {
  const { columns } = openView(db, crawlId, { report });
  return columns.map(({ key, label, description, type, display, choices, hidden }) => ({
    key,
    label,
    description,
    type,
    ...(display && { display }),
    ...(choices && { choices }),
    ...(hidden && { hidden }),
  }));
}

export function countRows(db: Db, crawlId: number, view: View): number {
  return openView(db, crawlId, view).query.count();
}

export function figure(db: Db, crawlId: number, view: View): Figure {
  return { count: countRows(db, crawlId, view), view };
}

function toRow(columns: Column[], cells: Cell[]): Row {
  return Object.fromEntries(columns.map(({ key }, index) => [key, cells[index] ?? null]));
}

export function readRows(db: Db, crawlId: number, view: View, offset: number, limit: number): RowPage {
  const { columns, query } = openView(db, crawlId, view);
  const found = query.rows(columns, offset, limit);
  return { rows: found.map(({ cells }) => toRow(columns, cells)), keys: found.map(({ key }) => key) };
}

/**
 * Every row, in constant memory. The nested columns of `documents` are JSON text here.
 * The connection can read, but not write, until the loop ends.
 */
export function* iterateRows(db: Db, crawlId: number, view: View, choice?: ColumnChoice): Generator<Row> {
  const { columns, query } = openView(db, crawlId, view, choice);
  for (const cells of rowsOf(query.stream(columns))) yield toRow(columns, cells);
}
