import { useMemo } from 'react';
import { extractionKey } from '../../../shared/config/extraction.ts';
import { useApiQuery } from '../../app/queries.ts';

/** The keys of the columns that custom extraction adds to a crawl's pages. */
export function useExtractionKeys(crawlId: number): string[] {
  const all = useApiQuery('table.columns', { crawlId, report: 'pages' }).data;
  return useMemo(
    () => all?.map(({ key }) => key).filter((key) => key.startsWith(extractionKey(''))) ?? [],
    [all],
  );
}
