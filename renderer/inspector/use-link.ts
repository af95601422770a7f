import type { UrlDetails } from '../../shared/api/inspector.ts';
import type { Inspected } from '../app/navigation.ts';
import { useApiQuery } from '../app/queries.ts';
import { subjectOf } from '../table/row-links.ts';

/** The link that was chosen; or the first one to an address that is at fault or has no source of its own. */
export function useLink(crawlId: number, details: UrlDetails, chosen: Inspected['link']) {
  const { hasSource, verdict, inlinks } = details;
  const borrow =
    !chosen &&
    inlinks.count > 0 &&
    (!hasSource || verdict === 'broken' || (verdict === 'suspect' && details.url.includes('#')));
  const found = useApiQuery(
    'table.rows',
    borrow ? { crawlId, view: inlinks.view, offset: 0, limit: 1 } : null,
  );
  const [first] = found.data?.rows ?? [];
  return { link: chosen ?? (first && subjectOf('links', first)?.link), seeking: found.isLoading };
}
