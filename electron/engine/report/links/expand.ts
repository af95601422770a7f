import type { Cell } from '../../../../shared/table.ts';
import type { KeyedRow, Scope, Sql } from '../definition.ts';
import type { Span } from '../query/sequence.ts';
import { compose, prepare } from '../query/sql.ts';
import type { LinkColumn } from './columns.ts';
import type { Conditions } from './conditions.ts';
import { LINKS_OF_TARGET, SOURCE_OF_DOCUMENT, TARGET_OF_LINK } from './joins.ts';

const REMEMBERED_LINKS = 20_000;
const SOURCES_PER_READ = 2000;

/** Two numbers that identify it, whether the search finds it, then the cells of its level. */
type Part = [number, number, number, ...Cell[]];
const CELLS_START = 3;

/** Turns a span of a plan into the occurrences that it stands for. */
export function expander(scope: Scope, conditions: Conditions, columns: LinkColumn[]) {
  const { source, link, target, search } = conditions;
  const reader = <Result>({ text, params }: Sql) => {
    const statement = prepare<Result>(scope, text).raw();
    return (values: Record<string, number>) => statement.all(params, values);
  };
  const ofSource = columns.filter((column) => column.level === 'source');
  const ofLink = columns.filter((column) => column.level !== 'source');
  const list = (some: LinkColumn[]) =>
    some.map(({ sql, meanwhile }) => `, ${meanwhile ? `coalesce(${sql}, ${meanwhile})` : sql}`).join('');

  const sourcePart = compose`SELECT s.url_id, s.document_id, ${search?.source ?? '1'} ${list(ofSource)}`;
  const sourceById = reader<Part>(
    compose`${sourcePart} FROM crawl_urls s WHERE s.crawl_id = @crawl AND s.url_id = :id`,
  );
  const blocksOf = reader<[number, number]>(
    compose`SELECT position, block_id FROM document_blocks WHERE document_id = :id ORDER BY position`,
  );
  const linkPart = compose`SELECT l.id, l.block_id, ${search?.link ?? '1'} ${list(ofLink)}`;
  const withTarget = `CROSS JOIN targets g ON g.id = l.target_id ${TARGET_OF_LINK}`;
  const linkById = reader<Part>(
    compose`${linkPart} FROM links l CROSS JOIN blocks b ON b.id = l.block_id ${withTarget} WHERE l.id = :id`,
  );
  const linksOf = reader<Part>(compose`${linkPart} FROM blocks b
    CROSS JOIN links l ON l.id BETWEEN b.first_link_id AND b.first_link_id + b.link_count - 1 ${withTarget}
    WHERE b.id = :id AND ${link ?? '1'} AND ${target ?? '1'} ORDER BY l.id`);
  const usesOfLinks = prepare<[number, number]>(
    scope,
    `SELECT l.id, m.uses FROM crawl_targets t ${LINKS_OF_TARGET}
      CROSS JOIN crawl_blocks m ON m.crawl_id = @crawl AND m.block_id = l.block_id
      WHERE t.crawl_id = @crawl AND t.target_id = ?`,
  ).raw();
  const places = (direction: string) =>
    reader<[number, number, number]>(compose`SELECT db.document_id, db.position, s.url_id
      FROM document_blocks db ${SOURCE_OF_DOCUMENT}
      WHERE db.block_id = :block AND db.document_id >= :document AND (db.document_id > :document OR db.position > :position)
        AND ${source ?? '1'} AND (:found OR ${search?.source ?? '1'})
      ORDER BY db.document_id ${direction}, db.position ${direction} LIMIT :take OFFSET :skip`);
  const [placesForward, placesBackward] = [places('ASC'), places('DESC')];

  const picks = columns.map((column) => {
    const fromSource = column.level === 'source';
    return { fromSource, index: CELLS_START + (fromSource ? ofSource : ofLink).indexOf(column) };
  });
  const occurrence = (page: Part, position: number, written: Part): KeyedRow => ({
    key: `${page[0]}.${position}.${written[0]}`,
    cells: picks.map(({ fromSource, index }) => (fromSource ? page : written)[index] ?? null),
  });

  // Menus and footers come back on every page, and soon after the memory is emptied.
  const remembered = new Map<number, Part[]>();
  let rememberedLinks = 0;
  function linksOfBlock(id: number): Part[] {
    const known = remembered.get(id);
    if (known) return known;
    if (rememberedLinks > REMEMBERED_LINKS) {
      remembered.clear();
      rememberedLinks = 0;
    }
    const links = linksOf({ id });
    remembered.set(id, links);
    rememberedLinks += links.length + 1;
    return links;
  }

  function* expandSource({ key, skip, take }: Span): Generator<KeyedRow> {
    const [page] = sourceById({ id: key });
    if (!page) return;
    let index = 0;
    for (const [position, block] of blocksOf({ id: page[1] })) {
      for (const written of linksOfBlock(block)) {
        if (!page[2] && !written[2]) continue;
        if (index++ >= skip) yield occurrence(page, position, written);
        if (index === skip + take) return;
      }
    }
  }

  function* expandLink({ key, skip, take, weight }: Span): Generator<KeyedRow> {
    const [written] = linkById({ id: key });
    if (!written) return;
    const cursor = { block: written[1], found: written[2], document: 0, position: 0 };
    const fromEnd = weight - skip - take;
    while (take > 0) {
      const backward = fromEnd < skip && take <= SOURCES_PER_READ;
      const wanted = Math.min(take, SOURCES_PER_READ);
      const found = backward
        ? placesBackward({ ...cursor, skip: fromEnd, take }).reverse()
        : placesForward({ ...cursor, skip, take: wanted });
      for (const [document, position, id] of found) {
        for (const page of sourceById({ id })) yield occurrence(page, position, written);
        cursor.document = document;
        cursor.position = position;
      }
      if (found.length < wanted) return;
      take -= wanted;
      skip = 0;
    }
  }

  function* expandTarget({ key, skip, take }: Span): Generator<KeyedRow> {
    for (const [id, weight] of usesOfLinks.iterate(key)) {
      const here = Math.min(weight - skip, take);
      if (here > 0) {
        yield* expandLink({ key: id, skip, take: here, weight });
        take -= here;
      }
      if (take === 0) return;
      skip = Math.max(0, skip - weight);
    }
  }

  function byKey(key: string): KeyedRow[] {
    const [source = 0, position = 0, link = 0] = key.split('.').map(Number);
    const [[page], [written]] = [sourceById({ id: source }), linkById({ id: link })];
    return page && written ? [occurrence(page, position, written)] : [];
  }

  return { source: expandSource, link: expandLink, target: expandTarget, byKey };
}
