import { answersSchema } from './schema/answers.ts';
import { auditSchema } from './schema/audit.ts';
import { coreSchema } from './schema/core.ts';
import { customSchema } from './schema/custom.ts';
import { graphSchema } from './schema/graph.ts';
import { historySchema } from './schema/history.ts';
import { monitorSchema } from './schema/monitor.ts';
import { trafficSchema } from './schema/traffic.ts';

/** A file's `user_version` is the number of these that it has been through. A released one is never edited. */
export const MIGRATIONS: readonly string[] = [
  coreSchema +
    customSchema +
    monitorSchema +
    graphSchema +
    trafficSchema +
    auditSchema +
    historySchema +
    answersSchema,
];
