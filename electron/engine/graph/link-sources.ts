import type { LinkSource } from '../../../shared/api/graph.ts';
import { readableUrl } from '../../../shared/readable-url.ts';
import { sql } from '../store/sqlite.ts';
import { routeTo } from './focus-view.ts';
import { EDGE, linksOf } from './layers.ts';
import type { Source } from './nodes.ts';
import { rankScore } from './rank-score.ts';
import type { SiteGraph } from './site-graph.ts';
import { siteNameRemover, titleComparer, wordsOf } from './title-words.ts';

/** The strongest pages are weighed, which bounds the work on a site of any size. */
const MAX_CANDIDATES = 10_000;
const MAX_SOURCES = 4;
/** Under this likeness, shared words are chance. */
const RELATED = 0.15;

interface PageRow {
  id: number;
  url: string;
  title: string | null;
  inlinks: number;
}

const PAGE = 'SELECT url_id AS id, url, title, inlinks FROM crawl_urls WHERE crawl_id = ?';

const LANGUAGE = `SELECT lower(substr(d.facts ->> '$.lang', 1, 2)) FROM crawl_urls u
  JOIN documents d ON d.id = u.document_id WHERE u.crawl_id = ? AND u.url_id = ?`;

/** On a staging copy no page is indexable, and then that tells no page from another. */
export function hasIndexablePages({ db, crawlId }: Source): boolean {
  return sql(db, 'SELECT 1 FROM crawl_urls WHERE crawl_id = ? AND indexable').get(crawlId) !== undefined;
}

function toPage(row: PageRow) {
  const steps = row.url.replace(/\?.*/s, '').split('/').slice(3);
  const name = steps.pop() ?? '';
  const isFront = /^(index\.\w+)?$/.test(name);
  return { ...row, folders: steps, name, isFront, words: wordsOf(row.title) };
}

type Page = ReturnType<typeof toPage>;

/** The folders that both lie in, and how near that makes them, from 0 to 1. /blog is the front page of /blog/. */
function nearness(from: Page, to: Page) {
  const isParent = to.folders[from.folders.length] === from.name;
  const own = isParent ? [...from.folders, from.name] : from.folders;
  let shared = 0;
  while (shared < own.length && own[shared] === to.folders[shared]) shared++;
  const apart = own.length + to.folders.length - 2 * shared;
  const isAbove = shared > 0 && shared === own.length && (isParent || from.isFront);
  return { folder: own.slice(0, shared), isAbove, near: 1 / (1 + apart) };
}

/**
 * Answers a function that picks the pages to link a page from. They are indexable, in its language, and under
 * `deepPageClicks` deep, so that one more click is not too many. Being related counts most, then being strong.
 */
export function linkSourceFinder(source: Source, graph: SiteGraph, deepPageClicks: number) {
  const { db, crawlId } = source;
  const candidates = sql<PageRow>(
    db,
    `${PAGE} AND indexable = ? AND pagerank IS NOT NULL AND depth < ? ORDER BY pagerank DESC LIMIT ${MAX_CANDIDATES}`,
  )
    .all(crawlId, Number(hasIndexablePages(source)), Math.max(1, deepPageClicks))
    .map(toPage);
  const compare = titleComparer(candidates.map(({ words }) => words));
  const shorten = siteNameRemover(candidates.map(({ title }) => title));
  const mostInlinks = Math.max(1, ...candidates.map(({ inlinks }) => inlinks));
  const languageOf = (id: number) => sql<string | null>(db, LANGUAGE).pluck().get(crawlId, id);

  function weigh(from: Page, to: Page, linksOut: Map<number, number>, route: Set<number>) {
    const { likeness, shared } = compare(to.words, from.words);
    const { folder, isAbove, near } = nearness(from, to);
    // A link back to a chapter or a category tells where a page belongs; one to what every page links does not.
    const isLinked = ((linksOut.get(from.id) ?? 0) & EDGE.click) !== 0;
    const back = isLinked ? 1 - Math.sqrt(from.inlinks / mostInlinks) : 0;
    const depth = graph.depth[from.id] ?? 0;
    const score = rankScore(graph.pagerank[from.id] ?? 0, graph.rankRange);
    const isOnRoute = depth > 0 && route.has(from.id);
    const related =
      0.1 + (likeness < RELATED ? 0 : likeness) + back + (isAbove ? 0.25 : 0) + (isOnRoute ? 0.25 : 0);
    const fit = related * (0.3 + near) * (1 + score / 100) * 0.85 ** depth;
    return {
      from,
      depth,
      score,
      fit,
      shared: likeness < RELATED ? [] : shared,
      back,
      folder,
      isAbove,
      isOnRoute,
    };
  }

  function explain({ depth, shared, back, folder, isAbove, isOnRoute }: ReturnType<typeof weigh>): string {
    const path = readableUrl(`/${folder.join('/')}/`);
    const quoted = shared.slice(0, 2).map((word) => `“${word}”`);
    const reasons = [
      quoted.length > 0 && `Both titles have ${quoted.join(' and ')}.`,
      back > RELATED && 'A link runs the other way.',
      folder.length > 0 && (isAbove ? `It is the front page of ${path}.` : `Both are in ${path}.`),
      isOnRoute && 'The long way there leads through it.',
    ];
    return (
      reasons.filter(Boolean).slice(0, 2).join(' ') ||
      (depth === 0 ? 'It is the start page.' : 'It is a strong page near the start.')
    );
  }

  /** `isTaken` names the pages that link it already. */
  return (id: number, isTaken: (from: number) => boolean = () => false): LinkSource[] => {
    const row = sql<PageRow>(db, `${PAGE} AND url_id = ? AND pagerank IS NOT NULL`).get(crawlId, id);
    if (!row) return [];
    const to = toPage(row);
    const linksOut = linksOf(graph, id);
    const route = new Set(routeTo(graph, id));
    const language = languageOf(id);
    const ranked = candidates
      // A page with the same title is a copy or a translation, not a way in.
      .filter((from) => from.id !== id && !isTaken(from.id) && (from.title !== to.title || from.isFront))
      .map((from) => weigh(from, to, linksOut, route))
      .sort((a, b) => b.fit - a.fit);
    const chosen: typeof ranked = [];
    for (const one of ranked.slice(0, 50 * MAX_SOURCES)) {
      if (chosen.length === MAX_SOURCES) break;
      if (!language || (languageOf(one.from.id) ?? language) === language) chosen.push(one);
    }
    return (chosen.length > 0 ? chosen : ranked.slice(0, 1)).map((one) => ({
      url: one.from.url,
      title: shorten(one.from.title),
      depth: one.depth,
      score: one.score,
      why: explain(one),
      text: shorten(to.title) ?? '',
    }));
  };
}
