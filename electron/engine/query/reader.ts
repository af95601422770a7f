import { SiteloupeError } from '../../../shared/errors.ts';
import type { Cell, ColumnInfo, Figure, Row, RowPage, View } from '../../../shared/table.ts';
import { is } from '../../../shared/table.ts';
import type { Db } from '../store/sqlite.ts';
import { crawlStamp } from './cache.ts';
import type { Column, Report } from './definition.ts';
import { findColumn } from './filters.ts';
import { installFunctions } from './functions.ts';
import { withWholeUrls } from './shown-urls.ts';

export interface ColumnChoice {
  /** The keys of the columns to read, in order. By default they are all but those given only on request. */
  columns?: string[];
  /** Whether the `documents` report also has its `html` column. */
  includeHtml?: boolean;
}

function toRow(columns: Column[], cells: Cell[]): Row {
  return Object.fromEntries(columns.map(({ key }, index) => [key, cells[index] ?? null]));
}

export type ReportReader = ReturnType<typeof createReader>;

/** The functions that read any of these reports by its name. */
export function createReader(reports: Report[]) {
  function findReport(name: string): Report {
    const report = reports.find((candidate) => candidate.name === name);
    if (report) return report;
    const names = reports.map((candidate) => candidate.name).join(', ');
    throw new SiteloupeError('input', `There is no report called "${name}"; the reports are ${names}.`);
  }

  /** Checks the crawl, the report, the filters and the columns, and runs no query yet. */
  function openView(db: Db, crawlId: number, view: View, choice: ColumnChoice = {}) {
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
    const filters = withWholeUrls(scope, known, view.filters ?? []);
    if (view.segment && report.hasSegments) filters.push(is('segment', view.segment));
    return { report, columns, query: report.query(scope, { ...view, filters }) };
  }

  function listReports(): { name: string; label: string; rowIs: string }[] {
    return reports.map(({ name, label, rowIs }) => ({ name, label, rowIs }));
  }

  function reportColumns(db: Db, crawlId: number, report: string): ColumnInfo[] {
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

  function countRows(db: Db, crawlId: number, view: View): number {
    return openView(db, crawlId, view).query.count();
  }

  function figure(db: Db, crawlId: number, view: View): Figure {
    return { count: countRows(db, crawlId, view), view };
  }

  function readRows(
    db: Db,
    crawlId: number,
    view: View,
    offset: number,
    limit: number,
    choice?: ColumnChoice,
  ): RowPage {
    const { columns, query } = openView(db, crawlId, view, choice);
    const found = query.rows(columns, offset, limit);
    return { rows: found.map(({ cells }) => toRow(columns, cells)), keys: found.map(({ key }) => key) };
  }

  /**
   * Every row, in constant memory. The nested columns of `documents` are JSON text here.
   * The connection can read, but not write, until the loop ends.
   */
  function* iterateRows(db: Db, crawlId: number, view: View, choice?: ColumnChoice): Generator<Row> {
    const { columns, query } = openView(db, crawlId, view, choice);
    for (const cells of query.stream(columns)) yield toRow(columns, cells);
  }

  return { findReport, openView, listReports, reportColumns, countRows, figure, readRows, iterateRows };
}
