import { answersSchema } from './schema/answers.ts';
import { auditSchema } from './schema/audit.ts';
import { coreSchema } from './schema/core.ts';
import { customSchema } from './schema/custom.ts';
import { adviceSchema } from './schema/format-2/advice.ts';
import { aloneTimingsSchema } from './schema/format-2/alone-timings.ts';
import { alternatesSchema } from './schema/format-2/alternates.ts';
import { botHitsSchema } from './schema/format-2/bot-hits.ts';
import { browserSchema } from './schema/format-2/browser.ts';
import { escapedUrlsSchema } from './schema/format-2/escaped-urls.ts';
import { evidenceSchema } from './schema/format-2/evidence.ts';
import { extractorVersionSchema } from './schema/format-2/extractor-version.ts';
import { findingsSchema } from './schema/format-2/findings.ts';
import { fixWorkSchema } from './schema/format-2/fix-work.ts';
import { imagesSchema } from './schema/format-2/images.ts';
import { lineageSchema } from './schema/format-2/lineage.ts';
import { linkKindsSchema } from './schema/format-2/link-kinds.ts';
import { listRowsSchema } from './schema/format-2/list-rows.ts';
import { monitorLinksSchema } from './schema/format-2/monitor-links.ts';
import { orphansSchema } from './schema/format-2/orphans.ts';
import { redirectMapSchema } from './schema/format-2/redirect-map.ts';
import { rolesSchema } from './schema/format-2/roles.ts';
import { segmentsSchema } from './schema/format-2/segments.ts';
import { sortedFactsSchema } from './schema/format-2/sorted-facts.ts';
import { structuredDataSchema } from './schema/format-2/structured-data.ts';
import { talliesSchema } from './schema/format-2/tallies.ts';
import { graphSchema } from './schema/graph.ts';
import { historySchema } from './schema/history.ts';
import { monitorSchema } from './schema/monitor.ts';
import { trafficSchema } from './schema/traffic.ts';

/** One migration for each format. A file's `user_version` counts those it has been through. A released one is never edited. */
export const MIGRATIONS: readonly string[] = [
  coreSchema +
    customSchema +
    monitorSchema +
    graphSchema +
    trafficSchema +
    auditSchema +
    historySchema +
    answersSchema,
  [
    extractorVersionSchema,
    evidenceSchema,
    findingsSchema,
    rolesSchema,
    imagesSchema,
    linkKindsSchema,
    adviceSchema,
    aloneTimingsSchema,
    structuredDataSchema,
    alternatesSchema,
    escapedUrlsSchema,
    talliesSchema,
    orphansSchema,
    monitorLinksSchema,
    lineageSchema,
    listRowsSchema,
    segmentsSchema,
    redirectMapSchema,
    fixWorkSchema,
    botHitsSchema,
    browserSchema,
    sortedFactsSchema,
  ].join(''),
];
