import { SiteloupeError } from '../../../shared/errors.ts';

/** SQL for what names the row `x` of `fixes` in every audit: its check, and its target or template. */
export const FIX_KEY = `(x.check_id || ' ' || coalesce(x.target, 'in ' || nullif(x.template, ''), 'pages'))`;

export const SITE_OF_CRAWL = `(SELECT coalesce(host_of(coalesce(site ->> 0, '')), '') FROM crawls WHERE id = @crawl)`;

export const workSql = (column: string) =>
  `(SELECT ${column} FROM fix_work WHERE site = ${SITE_OF_CRAWL} AND fix = ${FIX_KEY})`;

export const noSuchFix = (crawlId: number, fix: string) =>
  new SiteloupeError('input', `Crawl ${crawlId} has no fix "${fix}"; the fixes report lists them.`);
