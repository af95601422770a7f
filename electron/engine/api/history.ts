import type { historyRequests } from '../../../shared/api/history.ts';
import { pairCrawls } from '../history/baseline.ts';
import { loadComparison } from '../history/compare.ts';
import { deleteCrawl } from '../history/delete-crawl.ts';
import { linkKeys, marksOn, setMarks } from '../history/marks.ts';
import { readTrend } from '../history/trend.ts';
import { beginVerify, endVerify } from '../history/verify.ts';
import { watchScans } from '../report/query/functions.ts';
import type { QueryHandlers } from './handler.ts';

export const historyHandlers: QueryHandlers<typeof historyRequests> = {
  'history.compare'({ crawlId, ...options }, { db, progress }) {
    const pairing = pairCrawls(db, crawlId, options);
    return (
      pairing &&
      watchScans(
        db,
        (steps) => progress(steps, null),
        () => loadComparison(db, pairing),
      )
    );
  },
  'history.trend': (_, { db }) => readTrend(db),
  'history.deleteRows': ({ crawlId }, { db }) => deleteCrawl(db, crawlId),
  'history.beginVerify': ({ crawlId, ...choice }, { db }) => beginVerify(db, crawlId, choice),
  'history.endVerify': ({ crawlId }, { db }) => endVerify(db, crawlId),
  'marks.set'({ crawlId, subjects, mark }, { db, changed }) {
    setMarks(db, crawlId, subjects, mark, changed);
    changed();
  },
  'marks.of': ({ crawlId, url }, { db }) => ({
    marks: marksOn(db, url),
    verdict: linkKeys(db, crawlId, url)[0]?.verdict ?? null,
  }),
};
