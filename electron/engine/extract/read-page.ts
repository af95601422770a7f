import { decodeHTML } from 'entities/decode';
import type { LinkKind } from '../../../shared/links.ts';
import type { ContentLimit } from '../visit/types.ts';
import { cssLinks } from './css-links.ts';
import { elementTraits, HEAD_CONTENT, INLINE, RAW_TEXT, UNTRACKED } from './elements.ts';
import { clip, collapseSpace, MainText } from './main-text.ts';
import {
  emptyFacts,
  keep,
  type MarkupFacts,
  noteImage,
  noteMeta,
  noteOutsideHead,
  tidy,
} from './markup-facts.ts';
import { parseRefresh, srcsetUrls } from './microsyntax.ts';
import { isExecutable, kindOfRelation, normaliseRel, type Reference, URL_ATTRIBUTES } from './references.ts';
import { type Place, placeInside } from './regions.ts';
import { type HtmlHandler, type Span, scanHtml, type Tag } from './scan-html.ts';
import { readJsonLd } from './structured-data.ts';

export interface ReadOptions {
  /** Takes the main text in place of the usual counter. */
  mainText?: MainText;
  maxNesting: number;
  maxLinksPerPage: number;
  /** In XHTML every element may close itself. */
  xhtml: boolean;
}

export interface PageReading {
  facts: MarkupFacts & ReturnType<MainText['finish']>;
  references: Reference[];
  ids: string[];
  baseHref: string | null;
  refresh: { href: string; seconds: number } | null;
  hasScripts: boolean;
  limits: Set<ContentLimit>;
}

interface OpenElement {
  name: string;
  place: Place;
  /** Inside SVG or MathML. */
  foreign: boolean;
  /** Inside `<template>`, which is no part of the document. */
  inert: boolean;
  noscript: boolean;
  /** Its text is not there to be read: the options of a menu, the fallback of a video. */
  silent: boolean;
}

const MAX_LINK_TEXT = 500;
/** How much raw text is gathered for one label, most of which may be indentation. */
const MAX_GATHERED = 8000;
const MAX_HEADING_LEVELS = 200;
const HEAD: Place = { region: 'head', landmark: 0, within: 'page' };
const ROOT: OpenElement = {
  name: '',
  place: { region: 'content', landmark: 0, within: 'page' },
  foreign: false,
  inert: false,
  noscript: false,
  silent: false,
};
const SILENT = new Set(['select', 'datalist', 'video', 'audio', 'object', 'svg', 'noscript', 'template']);
const HOLDS_HTML = new Set(['foreignobject', 'desc', 'title', 'annotation-xml', 'mtext']);
/** HTML elements that end an unclosed `<svg>` (HTML, section 13.2.6.5). */
const LEAVES_FOREIGN =
  /^(b|blockquote|body|br|center|code|dd|div|dl|dt|em|embed|h[1-6]|hr|i|img|li|meta|ol|p|pre|s|small|span|strong|sub|sup|table|u|ul)$/;

class PageReader implements HtmlHandler {
  readonly #source: string;
  readonly #options: ReadOptions;
  readonly #mainText: MainText;
  readonly #references: Reference[] = [];
  readonly #ids: string[] = [];
  readonly #limits = new Set<ContentLimit>();
  readonly #facts = emptyFacts();
  #baseHref: string | null = null;
  #refresh: PageReading['refresh'] = null;
  #hasScripts = false;

  #current = ROOT;
  readonly #ancestors: OpenElement[] = [];
  /** So that a stray end tag costs no search of the ancestors. */
  readonly #openCounts = new Map<string, number>();
  #openPastLimit = 0;
  #landmarks = 0;
  #inHead = true;
  #inJsonLd = false;
  #nextAmpersand = -1;
  #anchor: Reference | null = null;
  #anchorImageText = '';
  #anchorLabel = '';
  #h1: string | null = null;
  #h1ImageText = '';

  constructor(source: string, options: ReadOptions) {
    this.#source = source;
    this.#options = options;
    this.#mainText = options.mainText ?? new MainText();
  }

  allowsCdata(): boolean {
    return this.#current.foreign || this.#options.xhtml;
  }

  open(name: string, tag: Tag): boolean {
    const traits = elementTraits(name);
    while (this.#current.foreign && LEAVES_FOREIGN.test(name)) this.#pop();
    const { foreign, inert, noscript } = this.#current;
    const closed = tag.selfClosing && (foreign || this.#options.xhtml || name === 'svg' || name === 'math');
    if (!inert) {
      // With scripts on, a browser reads <noscript> as text, so a tracking pixel in it does not end the head.
      if (this.#inHead && !noscript && !(traits & HEAD_CONTENT)) this.#inHead = false;
      if (!(traits & INLINE)) this.#endWord();
    }
    const raw = (traits & RAW_TEXT) !== 0 && (!foreign || name === 'style' || name === 'script');
    if (!closed && !raw && (foreign ? HOLDS_HTML.has(name) : !(traits & UNTRACKED))) this.#push(name, tag);
    if (!inert) this.#readElement(name, tag);
    if (closed && name === 'a') this.#endAnchor();
    return raw && !closed;
  }

  close(name: string): void {
    const traits = elementTraits(name);
    if (!this.#current.inert) {
      if (name === 'a') this.#endAnchor();
      else if (!(traits & INLINE)) {
        if (this.#h1 !== null && /^h[1-6]$/.test(name)) this.#endH1();
        this.#endWord();
      }
    }
    if (traits & UNTRACKED) return;
    if (this.#openPastLimit > 0) this.#openPastLimit--;
    else if (this.#openCounts.get(name) && (!this.#current.inert || name === 'template')) {
      while (this.#current.name !== name) this.#pop();
      this.#pop();
    }
  }

  text(start: number, end: number): void {
    const current = this.#current;
    if (current.inert) return;
    if (this.#inHead) {
      if (current.noscript || !/[^\t\n\f\r ]/.test(this.#source.slice(start, end))) return;
      this.#inHead = false;
    }
    const counts = current.place.region === 'content' && !current.silent;
    if (!counts && this.#anchor === null && this.#h1 === null) return;
    if (this.#nextAmpersand < start) {
      const found = this.#source.indexOf('&', start);
      this.#nextAmpersand = found < 0 ? this.#source.length : found;
    }
    const decoded = this.#nextAmpersand < end ? decodeHTML(this.#source.slice(start, end)) : null;
    if (counts && decoded === null) this.#mainText.add(this.#source, start, end);
    else if (counts && decoded !== null) this.#mainText.add(decoded, 0, decoded.length);
    if (this.#anchor !== null || this.#h1 !== null) this.#gather(decoded ?? this.#source.slice(start, end));
  }

  rawText(name: string, start: number, end: number): void {
    if (this.#current.inert) return;
    const text = this.#source.slice(start, end);
    if (name === 'title') keep(this.#facts.titles, tidy(decodeHTML(text)));
    else if (name === 'style') {
      for (const { href, kind, span } of cssLinks(text))
        this.#link(href, kind, [start + span[0], start + span[1]]);
    } else if (name === 'script' && this.#inJsonLd && text.trim() !== '') readJsonLd(text, this.#facts);
  }

  finish(): PageReading {
    this.#endAnchor();
    this.#endH1();
    return {
      facts: { ...this.#facts, ...this.#mainText.finish() },
      references: this.#references,
      ids: this.#ids,
      baseHref: this.#baseHref,
      refresh: this.#refresh,
      hasScripts: this.#hasScripts,
      limits: this.#limits,
    };
  }

  #push(name: string, tag: Tag): void {
    const parent = this.#current;
    if (this.#ancestors.length >= this.#options.maxNesting) {
      this.#limits.add('nesting');
      this.#openPastLimit++;
      return;
    }
    const inert = name === 'template' && !tag.has('shadowrootmode');
    this.#ancestors.push(parent);
    this.#openCounts.set(name, (this.#openCounts.get(name) ?? 0) + 1);
    this.#current = {
      name,
      place: placeInside(name, tag, parent.place, ++this.#landmarks),
      foreign: name === 'svg' || name === 'math',
      inert: parent.inert || inert,
      noscript: parent.noscript || name === 'noscript',
      silent: parent.silent || (name === 'template' ? inert : SILENT.has(name)),
    };
  }

  #pop(): void {
    const { name } = this.#current;
    this.#openCounts.set(name, (this.#openCounts.get(name) ?? 1) - 1);
    this.#current = this.#ancestors.pop() ?? ROOT;
  }

  #gather(text: string): void {
    if (this.#anchor !== null && this.#anchor.text.length < MAX_GATHERED) this.#anchor.text += text;
    if (this.#h1 !== null && this.#h1.length < MAX_GATHERED && !this.#current.silent) this.#h1 += text;
  }

  #endWord(): void {
    this.#mainText.endWord();
    this.#gather(' ');
  }

  #endAnchor(): void {
    if (this.#anchor === null) return;
    const text =
      collapseSpace(this.#anchor.text) ||
      collapseSpace(this.#anchorImageText) ||
      collapseSpace(this.#anchorLabel);
    this.#anchor.text = clip(text, MAX_LINK_TEXT);
    this.#anchor = null;
  }

  #endH1(): void {
    if (this.#h1 === null) return;
    keep(this.#facts.h1s, tidy(this.#h1) || tidy(this.#h1ImageText));
    this.#h1 = null;
  }

  #link(href: string, kind: LinkKind, span: Span, text = '', rel = ''): Reference | null {
    if (this.#references.length >= this.#options.maxLinksPerPage) {
      this.#limits.add('links-per-page');
      return null;
    }
    const reference = { href, text, kind, rel, place: this.#inHead ? HEAD : this.#current.place, span };
    this.#references.push(reference);
    return reference;
  }

  /** A browser loads nothing for an empty address, nor for a part of the same document. */
  #resource(tag: Tag, attribute: string, kind: LinkKind, text = '', rel = ''): void {
    const value = tag.get(attribute);
    if (value === undefined) return;
    for (const href of attribute.endsWith('srcset') ? srcsetUrls(value) : [value]) {
      if (!/^\s*(#|$)/.test(href)) this.#link(href, kind, tag.valueSpan(attribute), text, rel);
    }
  }

  #readElement(name: string, tag: Tag): void {
    if (tag.spanCount > 0) {
      const id = tag.get('id');
      if (id) this.#ids.push(id);
      const style = tag.get('style');
      if (style) for (const { href, kind } of cssLinks(style)) this.#link(href, kind, tag.valueSpan('style'));
      if (this.#anchor !== null) this.#anchorLabel ||= tag.get('aria-label') ?? '';
    }
    if (name === 'a') this.#readAnchor(tag);
    else if (name === 'span' || name === 'p' || name === 'div' || name === 'li' || name === 'code') return;
    else if (name === 'img') this.#readImage(tag);
    else if (name === 'link') this.#readLink(tag);
    else if (name === 'meta') this.#readMeta(tag);
    else if (name === 'script') this.#readScript(tag);
    else if (name === 'input') this.#readInput(tag);
    else if (name === 'area') this.#readArea(tag);
    else if (name === 'base') this.#baseHref ??= tag.get('href') ?? null;
    else if (name === 'html')
      this.#facts.lang ??= tidy(tag.get('lang') ?? tag.get('xml:lang') ?? '', 50) || null;
    else if (name.length === 2 && /^h[1-6]$/.test(name)) this.#readHeading(name.slice(1));
    else for (const [attribute, kind] of URL_ATTRIBUTES.get(name) ?? []) this.#resource(tag, attribute, kind);
  }

  #readAnchor(tag: Tag): void {
    this.#endAnchor();
    const name = tag.get('name');
    if (name) this.#ids.push(name);
    const attribute = this.#current.foreign && !tag.has('href') ? 'xlink:href' : 'href';
    const href = tag.get(attribute);
    if (href === undefined) return;
    this.#anchor = this.#link(href, 'anchor', tag.valueSpan(attribute), '', normaliseRel(tag.get('rel')));
    this.#anchorImageText = '';
    this.#anchorLabel = tag.get('aria-label') || tag.get('title') || '';
  }

  #readArea(tag: Tag): void {
    const href = tag.get('href');
    if (href === undefined) return;
    const text = tidy(tag.get('alt') || tag.get('aria-label') || tag.get('title') || '', MAX_LINK_TEXT);
    this.#link(href, 'area', tag.valueSpan('href'), text, normaliseRel(tag.get('rel')));
  }

  #readImage(tag: Tag): void {
    const alt = tag.get('alt');
    const text = tidy(alt ?? '', MAX_LINK_TEXT);
    this.#resource(tag, 'src', 'image', text);
    this.#resource(tag, 'srcset', 'image', text);
    this.#anchorImageText ||= text;
    this.#h1ImageText ||= text;
    if (!this.#current.noscript) noteImage(this.#facts, tag);
  }

  #readLink(tag: Tag): void {
    const rel = normaliseRel(tag.get('rel'));
    const language = tag.get('hreflang');
    const kind = kindOfRelation(rel, language !== undefined && !/rss|atom/.test(tag.get('type') ?? ''));
    if (kind === 'canonical' || kind === 'hreflang') {
      const href = tag.get('href');
      if (href === undefined) return;
      if (!this.#inHead) noteOutsideHead(this.#facts, kind);
      this.#link(href, kind, tag.valueSpan('href'), kind === 'hreflang' ? tidy(language ?? '', 50) : '', rel);
    } else if (kind) {
      this.#resource(tag, 'href', kind, '', rel);
      this.#resource(tag, 'imagesrcset', 'image', '', rel);
    }
  }

  #readMeta(tag: Tag): void {
    const content = tag.get('content');
    if (content === undefined || this.#current.noscript) return;
    noteMeta(this.#facts, tag, content, this.#inHead);
    if (this.#refresh === null && tag.get('http-equiv')?.trim().toLowerCase() === 'refresh') {
      this.#refresh = parseRefresh(content);
      if (this.#refresh) this.#link(this.#refresh.href, 'refresh', tag.valueSpan('content'));
    }
  }

  #readScript(tag: Tag): void {
    this.#inJsonLd = /^\s*application\/ld\+json/i.test(tag.get('type') ?? '');
    if (!isExecutable(tag)) return;
    this.#hasScripts = true;
    this.#resource(tag, 'src', 'script');
  }

  #readInput(tag: Tag): void {
    const type = tag.get('type')?.toLowerCase();
    if (type === 'password') this.#facts.hasPasswordField = true;
    if (type === 'image') this.#resource(tag, 'src', 'image', tidy(tag.get('alt') ?? '', MAX_LINK_TEXT));
    this.#resource(tag, 'formaction', 'form');
  }

  #readHeading(level: string): void {
    this.#endH1();
    if (this.#current.noscript) return;
    if (level === '1') {
      this.#h1 = '';
      this.#h1ImageText = '';
    }
    const levels = this.#facts.headingLevels;
    const counts = level === '1' || this.#current.place.region === 'content';
    if (counts && !levels.endsWith(level) && levels.length < MAX_HEADING_LEVELS)
      this.#facts.headingLevels += level;
  }
}

/** The one pass over a page's markup. */
export function readPage(source: string, options: ReadOptions): PageReading {
  const reader = new PageReader(source, options);
  scanHtml(source, reader);
  return reader.finish();
}
