import type { Figure } from '../table.ts';
import type { Verdict } from '../verdict.ts';
import { crawlId, request } from './request.ts';

/** One bar of a chart. */
export interface Bar extends Figure {
  label: string;
  /** Set where the bar's colour means something. */
  verdict?: Verdict;
}

export interface Overview {
  totals: {
    /** Internal HTML pages whose links were read. */
    pages: Figure;
    internalUrls: Figure;
    externalUrls: Figure;
    indexable: Figure;
    orphans: Figure;
    redirects: Figure;
    links: Figure;
  };
  /** Link occurrences. */
  links: Record<Verdict, Figure>;
  /** Distinct link targets. */
  targets: Record<'broken' | 'suspect' | 'unverified', Figure>;
  /** URLs that were not asked for, by reason. `crawl.summary` says which results that weakens. */
  notCovered: (Bar & { sentence: string; internal: boolean })[];
  /** These four count internal URLs; depth counts crawled pages only. */
  statusCodes: Bar[];
  depth: Bar[];
  responseTimes: Bar[];
  contentTypes: Bar[];
  /** The most linked domains; the count is of link occurrences. */
  externalDomains: Bar[];
}

export const overviewRequests = {
  'overview.get': request('quick', { crawlId }).returns<Overview>(),
};
