import { metricColumns, valuesOf } from '../../traffic/metrics.ts';
import type { PageColumns } from '../definition.ts';

export const columns: PageColumns = ({ db }) =>
  metricColumns(db, (id) => `(SELECT tv.value FROM ${valuesOf(id, 'u.url')})`);
