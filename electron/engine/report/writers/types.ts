import type { Cell, ColumnInfo } from '../../../../shared/table.ts';

export type WrittenColumn = Pick<ColumnInfo, 'key' | 'type' | 'display'> & { nested?: boolean };

/** The rows of one report, in batches that are small enough to hold in memory. */
export interface Sheet {
  label: string;
  columns: WrittenColumn[];
  batches: Iterable<Cell[][]>;
}
