import type { rulesRequests } from '../../../shared/api/rules.ts';
import { formatConfigFile } from '../../../shared/config/file.ts';
import { parseConfig } from '../../../shared/config.ts';
import { writeOutput } from '../report/atomic-file.ts';
import { knownSite } from '../rules/known-site.ts';
import { previewRules } from '../rules/preview.ts';
import { testUrl } from '../rules/test-url.ts';
import type { QueryHandlers } from './handler.ts';

export const rulesHandlers: QueryHandlers<typeof rulesRequests> = {
  'rules.preview': ({ crawlId, settings, show, limit }, { db }) =>
    previewRules(db, knownSite(db, crawlId), parseConfig(settings), show, limit),
  'rules.folders': ({ crawlId, parent, limit }, { db }) => {
    const folders = knownSite(db, crawlId).folders().get(parent) ?? [];
    return { folders: folders.slice(0, limit), total: folders.length };
  },
  'rules.inventory': ({ crawlId }, { db }) => knownSite(db, crawlId).inventory(),
  'rules.test': ({ crawlId, settings, url }, context) =>
    testUrl(crawlId === null ? null : { db: context.db, crawlId }, parseConfig(settings), url),
  'rules.saveFile': ({ settings }, { path }) => {
    const named = Object.entries(parseConfig(settings)).filter(([key]) => key in settings);
    return writeOutput(path, [formatConfigFile(Object.fromEntries(named))]);
  },
};
