import { z } from 'zod';
import { ensureAnalysed } from '../analysis/analyse.ts';
import { requireAudit } from '../deliverables/audited.ts';
import { loadComparison, requirePairing } from '../history/compare.ts';
import { deleteCrawl } from '../history/delete-crawl.ts';
import { listCrawls } from '../store/crawls.ts';
import { openDatabase } from '../store/database.ts';
import { crawlSummary } from '../store/summary.ts';
import { trustProject } from '../trust/project-trust.ts';
import { annotations } from './annotations.ts';
import { chooseCrawl, crawlOf } from './choose-crawl.ts';
import { deliverables } from './deliverables.ts';
import { checkOptions } from './options.ts';
import type { Project } from './project-types.ts';
import { reports } from './reports.ts';
import { revisits } from './revisits.ts';

const COMPARE = { against: z.int().optional(), hostMap: z.array(z.string()).optional() };

/** Opens a project file. Throws a `SiteloupeError` for a file that is no project. */
export function openProject(path: string): Project {
  checkOptions('path', { path: path ?? null });
  const db = openDatabase(path);
  return {
    path,
    crawls: () => listCrawls(db),
    summary: (options) => crawlSummary(db, crawlOf(db, options)),
    audit: (options) => requireAudit(db, crawlOf(db, options)),
    compare(given) {
      const { crawlId, options } = chooseCrawl(db, given, COMPARE);
      const pairing = requirePairing(db, crawlId, options);
      ensureAnalysed(db, pairing.before);
      return loadComparison(db, pairing);
    },
    ...reports(db),
    ...deliverables(db),
    ...annotations(db),
    ...revisits(db),
    deleteCrawl: (crawl) => deleteCrawl(db, crawl),
    trust: () => trustProject(db),
    close: () => void db.close(),
  };
}
