import { childView, type Filter, is, type Row, textOrNull, type View } from '../../shared/table.ts';
import type { Inspected } from '../app/navigation.ts';

export function textOf(row: Row, column: string): string | null {
  return textOrNull(row[column]);
}

/** What the inspector shows for a row: for a link, its target. */
export function subjectOf(report: string, row: Row, key?: string): Inspected | null {
  const url = textOf(row, 'link_url') ?? textOf(row, 'url') ?? textOf(row, 'old_url');
  if (url === null) return null;
  const [source, href] = [textOf(row, 'url'), textOf(row, 'link_href')];
  return {
    url,
    link:
      source !== null && href !== null ? { source, href, occurrence: key?.split('\n').at(-1) } : undefined,
    from: { report, row },
  };
}

export function linksToDomain(row: Row, ...more: Filter[]): View {
  return {
    report: 'links',
    filters: [is('link_domain', textOf(row, 'domain') ?? ''), is('link_type', 'external'), ...more],
  };
}

export const itemsOfType = (row: Row, ...more: Filter[]): View => ({
  report: 'structured-data',
  filters: [is('type', row.type), ...more],
});

function viewInSegment(row: Row, column: string): View {
  const segment = String(row.segment);
  const crawled = is('crawled', true);
  const ofPages = { urls: [], pages: [crawled], indexable: [crawled, is('indexable', true)] };
  const filters = new Map(Object.entries(ofPages)).get(column);
  if (filters) return { report: 'pages', filters, segment };
  const severity = column === 'findings' ? [] : [is('severity', column)];
  return { report: 'findings', filters: [...severity, is('marked', false), is('repeat', false)], segment };
}

/** The rows that a number in a cell counts, if it is a count. */
export function viewBehind(view: View, row: Row, column: string): View | null {
  const url = textOf(row, 'url') ?? '';
  const group = childView(view, row);
  if (view.report === 'segments') return viewInSegment(row, column);
  switch (`${view.report}.${column}`) {
    case 'broken-targets.links':
    case 'broken-sources.links':
      return group;
    case 'broken-targets.pages_affected':
    case 'broken-links.pages_affected':
      return { report: 'broken-sources', filters: childView({ report: 'broken-targets' }, row)?.filters };
    case 'broken-sources.broken':
    case 'broken-sources.suspect':
    case 'broken-sources.unverified':
      return group && { ...group, filters: [...(group.filters ?? []), is('verdict', column)] };
    case 'pages.inlinks':
      return { report: 'pages', filters: [is('links_to', url)] };
    case 'pages.outlinks':
      return { report: 'pages', filters: [is('linked_from', url)] };
    case 'external-domains.pages':
      return { report: 'pages', filters: [is('links_to_domain', textOf(row, 'domain') ?? '')] };
    case 'external-domains.links':
      return linksToDomain(row);
    case 'external-domains.broken':
      return linksToDomain(row, is('verdict', 'broken'));
    case 'images.pages':
      return { report: 'pages', filters: [is('links_to', url)] };
    case 'images.links':
    case 'external-urls.links':
    case 'redirects.links':
      return { report: 'links', filters: [is('link_target', url)] };
    case 'sitemaps.url_count':
      return { report: 'sitemap-urls', filters: [is('sitemap', url)] };
    case 'structured-data-types.items':
      return itemsOfType(row);
    case 'structured-data-types.with_errors':
      return itemsOfType(row, is('result', 'error'));
    case 'structured-data-types.with_warnings':
      return itemsOfType(row, is('result', 'warning'));
    case 'structured-data-types.eligible':
      return itemsOfType(row, { column: 'rich_results', operator: 'not-empty' });
    case 'structured-data-types.pages':
      return { report: 'pages', filters: [is('has_data_type', row.type)] };
    default:
      return null;
  }
}
