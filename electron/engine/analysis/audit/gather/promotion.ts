import type { Region } from '../../../../../shared/links.ts';
import { isMainRole } from '../../../../../shared/roles.ts';
import { evidenceSql, trafficCounts } from '../../../store/evidence.ts';
import { type Audit, TRAIT } from '../audit.ts';
import { linkReader } from './links.ts';

/** How the site itself says that a page matters, besides listing it in a sitemap. */
export interface Promotion {
  /** How many content and listing pages have it in their menu or header. */
  menus: number;
  /** How many of them link it from their own content. */
  contentLinks: number;
  /** An imported count, such as clicks, in which the page is above the average. */
  traffic?: { label: string; value: number };
}

/** Fewer visits or links than this show nothing, however small the site. */
const LEAST_TRAFFIC = 10;

/** The promotion of each URL that search engines are told not to list. Links marked nofollow promote nothing. */
export function promotionsOf(audit: Audit): Map<number, Promotion> {
  const hidden = `FROM crawl_urls u WHERE u.crawl_id = @crawl AND u.internal = 1
    AND u.indexability_reason IN ('noindex', 'blocked-by-robots', 'canonicalised')`;
  const promotions = new Map<number, Promotion>();
  for (const { id } of audit.all<{ id: number }>(`SELECT url_id AS id ${hidden}`))
    if (isMainRole(audit.roleOf(id))) promotions.set(id, { menus: 0, contentLinks: 0 });
  if (promotions.size === 0) return promotions;

  // Nothing is known of a blocked page, and beside its menu a header has the basket and the account.
  const { linksOf, eachLink } = audit.shared(linkReader);
  const homeId = audit.finalOf(audit.idOf(audit.crawl.starts[0] ?? ''));
  const hasMenu = linksOf(homeId).some(({ region }) => region === 'nav');
  const mayBeTool = (id: number, region: Region) =>
    hasMenu && region === 'header' && !audit.has(id, TRAIT.page);

  const lastPage = { menus: new Map<number, number>(), contentLinks: new Map<number, number>() };
  eachLink(
    {
      kinds: ['anchor', 'area'],
      where: ({ urlId, nofollow, region }) =>
        !nofollow && region !== 'footer' && region !== 'aside' && promotions.has(audit.finalOf(urlId)),
    },
    (pageId, { urlId, region }) => {
      const id = audit.finalOf(urlId);
      const way = region === 'content' ? 'contentLinks' : 'menus';
      const promotion = promotions.get(id);
      if (mayBeTool(id, region)) return;
      if (!promotion || id === pageId || !audit.isMainPage(pageId) || lastPage[way].get(id) === pageId)
        return;
      lastPage[way].set(id, pageId);
      promotion[way]++;
    },
  );

  for (const field of trafficCounts(audit.db)) {
    const value = evidenceSql(field, 'u.url');
    const rows = audit.all<{ id: number; value: number }>(
      `SELECT url_id AS id, ${value} AS value ${hidden} AND ${value} >= max(${LEAST_TRAFFIC},
         (SELECT avg(value) FROM evidence_values WHERE field_id = ${field.id}))`,
    );
    for (const row of rows) {
      const promotion = promotions.get(row.id);
      if (promotion) promotion.traffic ??= { label: field.label, value: row.value };
    }
  }
  return promotions;
}
