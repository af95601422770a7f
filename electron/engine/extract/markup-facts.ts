import type { PageFacts, Sample } from '../../../shared/facts.ts';
import { clip, collapseSpace, type MainText } from './main-text.ts';
import type { Tag } from './tag.ts';

/** The facts that need neither the URL nor the headers. */
export type MarkupFacts = Omit<
  PageFacts,
  keyof ReturnType<MainText['finish']> | 'encoding' | 'canonicals' | 'refresh' | 'looksEmpty'
>;

const MAX_TEXT = 1000;
const MAX_VALUES = 20;

export const tidy = (text: string, length = MAX_TEXT) => clip(collapseSpace(text), length);

export function keep<T>(values: T[], value: T): void {
  if (values.length < MAX_VALUES) values.push(value);
}

function sample(counted: Sample, src: string): void {
  if (counted[0]++ === 0) counted[1] = clip(src, 200);
}

export function emptyFacts(): MarkupFacts {
  return {
    titles: [],
    descriptions: [],
    h1s: [],
    robots: [],
    lang: null,
    headingLevels: '',
    outsideHead: [],
    viewport: null,
    openGraph: [],
    structuredData: [],
    structuredDataErrors: [],
    images: { count: 0, withoutAlt: [0, ''], withoutSize: [0, ''] },
    hasPasswordField: false,
  };
}

export function noteOutsideHead(facts: MarkupFacts, element: PageFacts['outsideHead'][number]): void {
  if (!facts.outsideHead.includes(element)) facts.outsideHead.push(element);
}

export function noteImage({ images }: MarkupFacts, tag: Tag): void {
  // A tracking pixel is no part of what a visitor sees.
  if ((['width', 'height'] as const).every((side) => /^[01]$/.test(tag.get(side) ?? ''))) return;
  const src = tag.get('src') || tag.get('data-src') || tag.get('srcset') || '';
  const style = tag.get('style') ?? '';
  const sized = (side: 'width' | 'height') =>
    tag.has(side) || style.includes(side) || style.includes('aspect-ratio');
  const decorative = tag.get('aria-hidden') === 'true' || /^(presentation|none)$/.test(tag.get('role') ?? '');
  images.count++;
  if (!tag.has('alt') && !decorative && !tag.has('aria-label')) sample(images.withoutAlt, src);
  if (!sized('width') || !sized('height')) sample(images.withoutSize, src);
}

export function noteMeta(facts: MarkupFacts, tag: Tag, content: string, inHead: boolean): void {
  const name = tag.get('name')?.trim().toLowerCase();
  if (name === 'description') keep(facts.descriptions, tidy(content));
  else if (name === 'viewport') facts.viewport ??= tidy(content, 200);
  else if (name === 'robots' || name === 'googlebot') {
    keep(facts.robots, tidy(content).toLowerCase());
    if (!inHead) noteOutsideHead(facts, 'robots');
  }
  const openGraph = (tag.get('property')?.trim().toLowerCase() ?? name)?.match(/^og:(\w{1,30})$/)?.[1];
  if (openGraph && content.trim() && !facts.openGraph.includes(openGraph)) keep(facts.openGraph, openGraph);
}
