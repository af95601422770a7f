import { SNIPPET_FONT_PX } from '../../../shared/audit/text-width.ts';
import type { PageFacts } from '../../../shared/facts.ts';
import { PAGE_ROLES } from '../../../shared/roles.ts';
import { cached, crawlStamp } from '../query/cache.ts';
import { hide, isHtmlSql, prose, urlColumns, urlOf, verdictColumns } from '../query/common-columns.ts';
import { boolean, type Column, integer, number, type PageColumns, text } from '../query/definition.ts';
import { along } from '../query/index-names.ts';
import { segmentColumn } from '../query/segments.ts';
import { raw, scalar } from '../query/sql.ts';
import type { TableDefinition } from '../query/table-report.ts';
import type { StoredCrawl } from '../store/stored-crawl.ts';
import { rankScoreSql } from './rank/rank-score.ts';

const additions = import.meta.glob<{ columns: PageColumns }>('./page-columns/*.ts', { eager: true });

const u = urlColumns('u');
const where = 'likely(u.crawl_id = @crawl) AND likely(u.internal = 1)';
const deadEnd = 'u.outlinks = 0 AND u.pagerank IS NOT NULL';

/** Columns that sort in the order of another column, and so share its index. */
export const SORTED_AS: Record<string, string> = { rank: 'pagerank', reason_text: 'reason' };

const kind = `CASE
  WHEN u.redirect_url_id IS NOT NULL THEN 'redirect'
  WHEN u.content_type LIKE 'image/%' THEN 'image'
  WHEN u.content_type = 'text/css' THEN 'stylesheet'
  WHEN u.content_type LIKE '%script' THEN 'script'
  WHEN u.content_type IN ('application/pdf', 'application/msword') OR u.content_type LIKE '%document%' THEN 'document'
  WHEN ${isHtmlSql('u')} AND u.status_code < 300 THEN 'page'
  WHEN u.role <> 'resource' AND coalesce(u.status_code, 400) >= 400 THEN 'page'
  ELSE 'other' END`;

/**
 * The SQL of a page fact, for a column: `text('lang', 'Language', factSql('lang'), 'The lang of…')`.
 * Its value is null for a URL that is no page, and for a page that was read before the extractor knew the fact.
 */
export const factSql = (fact: keyof PageFacts, path = '') =>
  `(SELECT facts ->> '$.${fact}${path}' FROM documents WHERE id = u.document_id)`;

const needsScan = ({ sql }: Column) => /\(SELECT |text_width\(/.test(sql);

const hidden = { hidden: true };

/** The length of a title or a description, in characters and as a search result draws it. */
function lengths(key: keyof typeof SNIPPET_FONT_PX, label: string): Column[] {
  return [
    integer(`${key}_length`, `${label} length`, `length(u.${key})`, `The characters of its ${key}.`, hidden),
    integer(
      `${key}_pixels`,
      `${label} pixels`,
      `text_width(u.${key}, ${SNIPPET_FONT_PX[key]})`,
      `The width of its ${key} in a search result on a desktop.`,
      hidden,
    ),
  ];
}

const languages = `(SELECT group_concat(language, ', ') FROM alternates WHERE crawl_id = @crawl AND url_id = u.url_id)`;

/** No index holds a value from another table or from a function of ours, so sorting by one is a scan, which `step` lets the user cancel. */
const sortedByScan = (column: Column): Column => ({
  ...column,
  sortSql: `iif(step(u.url_id), ${column.sortSql ?? column.sql}, NULL)`,
});

const rank = (sql: string) =>
  integer(
    'rank',
    'Rank',
    sql,
    'PageRank from 0 (the weakest page) to 100 (the strongest), on a logarithmic scale.',
    {
      display: 'score',
      sortSql: 'u.pagerank',
    },
  );

function scaledRank(scope: StoredCrawl): Column {
  const extreme = (pick: string) =>
    scalar(scope, raw(`SELECT ${pick}(u.pagerank) FROM crawl_urls u WHERE ${where}`));
  const [low, high] = cached<[number, number]>(scope, crawlStamp(scope), 'rank range', () => [
    extreme('min'),
    extreme('max'),
  ]);
  return rank(rankScoreSql('u.pagerank', [low, high]));
}

/** The `pages` report's table, which the auditor's own checks filter too. In its SQL, `u` is the row of `crawl_urls`. */
export const pagesTable = {
  name: 'pages',
  label: 'Pages',
  rowIs: 'internal URL',
  from: 'crawl_urls u',
  where,
  key: 'u.url_id',
  fromInOrder: (scope, column) => (column ? along(scope, 'crawl_urls u', SORTED_AS[column] ?? column) : null),
  columns: [
    u.url,
    hide(u.outcome),
    u.status,
    u.contentType,
    u.title,
    u.depth,
    u.inlinks,
    integer('outlinks', 'Outlinks', 'u.outlinks', 'Distinct internal URLs that its anchors lead to.'),
    number('pagerank', 'PageRank', 'u.pagerank', 'The raw value; those of all pages sum to 1.', {
      hidden: true,
    }),
    boolean('in_sitemap', 'In sitemap', 'u.in_sitemap', 'Whether a sitemap lists it.', { hidden: true }),
    u.indexable,
    hide(u.indexability),
    text('canonical', 'Canonical', 'u.canonical', 'The URL that it names as its canonical.', {
      display: 'url',
      hidden: true,
    }),
    text('robots', 'Directives', 'u.robots', 'Its robots directives.', { hidden: true }),
    prose('description', 'Description', 'u.description', 'The first meta description.', true),
    prose('h1', 'H1', 'u.h1', 'The first `<h1>`.', true),
    integer('word_count', 'Words', 'u.word_count', 'Words outside menus and footers.'),
    u.responseMs,
    u.outcomeReason,
    u.outcomeDetail,
    ...verdictColumns('u').map((column) => (column.key === 'reason' ? column : hide(column))),
    rank('NULL'),
    number(
      'content_pagerank',
      'Content PageRank',
      'u.content_pagerank',
      'PageRank from in-content links alone.',
      {
        hidden: true,
      },
    ),
    text('kind', 'Kind', kind, 'What sort of thing it is.', {
      choices: ['page', 'redirect', 'image', 'stylesheet', 'script', 'document', 'other'],
      hidden: true,
    }),
    boolean(
      'crawled',
      'Crawled',
      'u.crawled = 1 AND u.word_count IS NOT NULL',
      'An HTML page whose links were read.',
      {
        hidden: true,
      },
    ),
    boolean(
      'dead_end',
      'Dead end',
      `coalesce(${deadEnd}, 0)`,
      'A page that links to no other page of the site.',
      {
        shortcut: ({ operator, value }) => (operator === 'is' && value === true ? deadEnd : null),
        hidden: true,
      },
    ),
    hide(u.orphan),
    integer(
      'size_bytes',
      'Size, uncompressed',
      'u.size_bytes',
      'Its bytes after decompression; for a file that was not read, the bytes that its server would send.',
      { display: 'bytes', hidden: true },
    ),
    text('redirect_url', 'Redirects to', urlOf('u.redirect_url_id'), 'The next hop of its redirect.', {
      display: 'url',
      hidden: true,
    }),
    hide(u.finalUrl),
    boolean('inherited', 'Inherited', 'u.inherited', 'Taken over from an earlier crawl, not fetched again.', {
      hidden: true,
    }),
    text(
      'path',
      'Path',
      `substr(u.url, instr(u.url, '//') + 1 + instr(substr(u.url, instr(u.url, '//') + 2), '/'))`,
      'The URL from the slash after its host, with its query.',
      {
        display: 'url',
        hidden: true,
      },
    ),
    text('role', 'Role', 'u.page_role', 'What it is for; the inspector gives the reason.', {
      choices: [...PAGE_ROLES],
    }),
    text('template', 'Template', 'u.template', 'The name of the pages that share its structure.', {
      hidden: true,
    }),
    text('family', 'Family', 'u.family', 'The pattern of the URLs that differ from it only in values.', {
      hidden: true,
    }),
    segmentColumn('u'),
    ...lengths('title', 'Title'),
    ...lengths('description', 'Description'),
    integer('h1_length', 'H1 length', 'length(u.h1)', 'The characters of its first `<h1>`.', hidden),
    integer('h1_count', 'H1s', 'u.h1_count', 'Its `<h1>` elements.', hidden),
    prose('h2', 'H2', 'u.h2', 'The first `<h2>` outside menus and footers.', true),
    integer('h2_count', 'H2s', 'u.h2_count', 'Its `<h2>` elements outside menus and footers.', hidden),
    text('hreflang', 'Hreflang', languages, 'The language versions that it names.', hidden),
    text('lang', 'Language', factSql('lang'), 'The `lang` of its `<html>`.', hidden),
    integer('image_count', 'Images', 'u.image_count', 'Its `<img>` elements.', hidden),
    integer(
      'images_without_alt',
      'Images without alt',
      'u.images_without_alt',
      'Those that have no `alt`.',
      hidden,
    ),
    integer(
      'transfer_bytes',
      'Size, transferred',
      '(SELECT transfer_bytes FROM observations WHERE id = u.observation_id)',
      'Its bytes as they were sent, after any compression.',
      { display: 'bytes', hidden: true },
    ),
  ].map((column) => (needsScan(column) ? sortedByScan(column) : column)),
  projectColumns: (scope) => [
    scaledRank(scope),
    ...Object.values(additions).flatMap(({ columns }) => columns(scope).map(sortedByScan)),
  ],
} satisfies TableDefinition;

/** The columns that get an index of their own in a large crawl. */
export const indexedColumns = pagesTable.columns.filter(
  (column) => !needsScan(column) && !SORTED_AS[column.key],
);
