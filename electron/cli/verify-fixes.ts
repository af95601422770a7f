import type { Severity } from '../../shared/audit/check-ids.ts';
import type { Config } from '../../shared/config.ts';
import { deleteCrawl } from '../engine/history/delete-crawl.ts';
import { beginVerify, endVerify } from '../engine/history/verify.ts';
import { resolveCrawlId } from '../engine/store/crawls.ts';
import { crawlSummary } from '../engine/store/summary.ts';
import { printComparison } from './compare-crawls.ts';
import { watchCrawl } from './crawl-session.ts';
import { readDigest } from './digest.ts';
import { EXIT } from './exit-codes.ts';
import { FAIL_ON } from './fail-on.ts';
import { withProject } from './project-file.ts';
import type { SummaryFlags } from './summary-flags.ts';
import { plural, print, printJson } from './terminal.ts';

export interface VerifyFlags extends SummaryFlags {
  crawl?: number;
  severity?: Severity;
  check?: string[];
}

export function verify(project: string, overrides: Partial<Config>, flags: VerifyFlags): Promise<void> {
  return withProject(project, async (db) => {
    const parentId = resolveCrawlId(db, flags.crawl);
    const judge = (crawlId: number) => {
      const digest = readDigest(db, crawlSummary(db, crawlId), project, { targets: 0, sources: 0 });
      if (FAIL_ON[flags.failOn](digest)) process.exitCode = EXIT.failed;
      return digest;
    };
    const begun = beginVerify(db, parentId, { severity: flags.severity, checks: flags.check });
    if (!begun) {
      judge(parentId);
      return flags.json
        ? printJson({ changes: [] })
        : print([`Crawl ${parentId} has nothing open to verify.`]);
    }
    const { crawlId, urls } = begun;
    let stopped = false;
    const onStop = () => {
      stopped = true;
    };
    await watchCrawl(project, { type: 'recheck', crawlId, urls, overrides }, { ...flags, onStop }).catch(
      (error) => {
        deleteCrawl(db, crawlId);
        throw error;
      },
    );
    const comparison = endVerify(db, crawlId);
    const { broken } = judge(crawlId);
    if (stopped) process.exitCode = EXIT.incomplete;
    const asked = `${stopped ? 'Stopped while verifying' : 'Verified'} ${plural(urls.length, 'URL')} of crawl ${parentId}`;
    await printComparison(
      db,
      comparison,
      flags,
      `${asked}, as crawl ${crawlId}. Broken now: ${plural(broken.count, 'URL')}.`,
    );
  });
}
