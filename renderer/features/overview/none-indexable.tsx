import type { Overview } from '../../../shared/api/overview.ts';
import { applyRemedy } from '../../app/crawl-control.ts';
import { showView } from '../../app/navigation.ts';
import { useApiQuery } from '../../app/queries.ts';
import { isUnderWay, useCrawl } from '../../app/state.ts';
import { Button } from '../../components/button.tsx';
import { Callout } from '../../components/states.tsx';
import { textOf } from '../../table/row-links.ts';

const toUrl = (text: string | null) => (text && URL.canParse(text) ? new URL(text) : null);

/** A staging copy is kept out of search, so the checks of indexable pages are not made and its score flatters it. */
export function NoneIndexable({ totals: { pages, indexable } }: Pick<Overview, 'totals'>) {
  const crawl = useCrawl();
  const applies = pages.count > 0 && indexable.count === 0 && !isUnderWay(crawl);
  const range = { crawlId: crawl.id, view: pages.view, offset: 0, limit: 1 };
  const [first] = useApiQuery('table.rows', applies ? range : null).data?.rows ?? [];
  const hostMap = useApiQuery('settings.get', applies ? {} : null).data?.hostMap;
  if (!first || !hostMap) return null;
  const [own, live] = [toUrl(textOf(first, 'url')), toUrl(textOf(first, 'canonical'))];
  const elsewhere = own && live?.host && live.host !== own.host ? live : null;
  const remedy = own &&
    elsewhere?.pathname === own.pathname && {
      label: `Read ${elsewhere.host} as this site`,
      settings: { hostMap: [...new Set([...hostMap, `${elsewhere.host}=${own.origin}`])] },
    };
  const action = remedy ? (
    <Button size="compact" title="Changes the setting and crawls again" onClick={() => applyRemedy(remedy)}>
      {remedy.label}
    </Button>
  ) : (
    <Button size="compact" onClick={() => showView(pages.view)}>
      See the pages
    </Button>
  );
  return (
    <Callout tone="amber" action={action}>
      No page is indexable, so the checks about search results were not made and cost the health score
      nothing.
      {elsewhere &&
        ` The first page names an address on ${elsewhere.host} as its canonical, as a staging copy does.`}
    </Callout>
  );
}
