import { decodeHTMLAttribute } from 'entities/decode';

const TAB = 9;
const LINE_FEED = 10;
const FORM_FEED = 12;
const RETURN = 13;
const SPACE = 32;
const BANG = 33;
const QUOTE = 34;
const APOSTROPHE = 39;
const SLASH = 47;
const EQUALS = 61;
const GREATER = 62;
const QUESTION = 63;

const isSpace = (code: number) =>
  code <= SPACE &&
  (code === SPACE || code === LINE_FEED || code === TAB || code === RETURN || code === FORM_FEED);
const isLetter = (code: number) => (code | 32) >= 97 && (code | 32) <= 122;
const endsName = (code: number) => code === GREATER || code === SLASH || isSpace(code);

/** The start tag being read. Its attributes stay offsets into the source until one is asked for. */
export class Tag {
  readonly source: string;
  selfClosing = false;
  /** Four numbers for each attribute: the start and end of its name, and of its value. */
  readonly spans: number[] = [];
  spanCount = 0;

  constructor(source: string) {
    this.source = source;
  }

  #find(name: string): number {
    const { source, spans } = this;
    for (let index = 0; index < this.spanCount; index += 4) {
      const start = spans[index] ?? 0;
      if ((spans[index + 1] ?? 0) - start !== name.length) continue;
      let same = 0;
      while (same < name.length && (source.charCodeAt(start + same) | 32) === name.charCodeAt(same)) same++;
      if (same === name.length) return index;
    }
    return -1;
  }

  has(name: string): boolean {
    return this.#find(name) >= 0;
  }

  /** The decoded value of the first attribute with this lower-case name. */
  get(name: string): string | undefined {
    const index = this.#find(name);
    if (index < 0) return undefined;
    const value = this.source.slice(this.spans[index + 2], this.spans[index + 3]);
    return value.includes('&') ? decodeHTMLAttribute(value) : value;
  }

  valueSpan(name: string): Span {
    const index = this.#find(name);
    return [this.spans[index + 2] ?? 0, this.spans[index + 3] ?? 0];
  }
}

export type Span = [start: number, end: number];

export interface HtmlHandler {
  /** Answers whether the element holds raw text, which then goes to `rawText` in one piece. */
  open(name: string, tag: Tag): boolean;
  close(name: string): void;
  /** With its character references still in. */
  text(start: number, end: number): void;
  rawText(name: string, start: number, end: number): void;
  /** CDATA sections exist only in SVG, MathML and XHTML. */
  allowsCdata(): boolean;
}

/** Answers the offset after the tag's `>`, or -1 when the source ends first. */
function readAttributes(source: string, from: number, tag: Tag): number {
  const { length } = source;
  const { spans } = tag;
  tag.spanCount = 0;
  tag.selfClosing = false;
  let at = from;
  while (at < length) {
    const code = source.charCodeAt(at);
    if (code === GREATER) return at + 1;
    if (code === SLASH || isSpace(code)) {
      tag.selfClosing = code === SLASH;
      at++;
      continue;
    }
    tag.selfClosing = false;
    const nameStart = at++;
    for (; at < length; at++) {
      const next = source.charCodeAt(at);
      if (next === EQUALS || endsName(next)) break;
    }
    const nameEnd = at;
    let valueStart = at;
    let valueEnd = at;
    while (at < length && isSpace(source.charCodeAt(at))) at++;
    if (at < length && source.charCodeAt(at) === EQUALS) {
      at++;
      while (at < length && isSpace(source.charCodeAt(at))) at++;
      const quote = source.charCodeAt(at);
      if (quote === QUOTE || quote === APOSTROPHE) {
        valueStart = at + 1;
        valueEnd = source.indexOf(quote === QUOTE ? '"' : "'", valueStart);
        if (valueEnd < 0) return -1;
        at = valueEnd + 1;
      } else {
        valueStart = at;
        while (at < length && source.charCodeAt(at) !== GREATER && !isSpace(source.charCodeAt(at))) at++;
        valueEnd = at;
      }
    }
    spans[tag.spanCount++] = nameStart;
    spans[tag.spanCount++] = nameEnd;
    spans[tag.spanCount++] = valueStart;
    spans[tag.spanCount++] = valueEnd;
  }
  return -1;
}

const COMMENT_END = /--!?>/g;
const SCRIPT_MARK = /<!(?=--)|-->|<\/?script[\t\n\f\r />]/gi;
const END_TAG = /<\/([a-z]+)[\t\n\f\r />]/gi;

function after(source: string, mark: string, from: number): number {
  const found = source.indexOf(mark, from);
  return found < 0 ? source.length : found + mark.length;
}

function afterComment(source: string, from: number): number {
  if (source.startsWith('>', from) || source.startsWith('->', from)) return after(source, '>', from);
  COMMENT_END.lastIndex = from;
  return COMMENT_END.test(source) ? COMMENT_END.lastIndex : source.length;
}

/** Inside `<!--`, a script that writes `<script>` may also write `</script>` without ending. */
function endOfScript(source: string, from: number): number {
  let state: 'plain' | 'escaped' | 'double-escaped' = 'plain';
  SCRIPT_MARK.lastIndex = from;
  for (let mark = SCRIPT_MARK.exec(source); mark; mark = SCRIPT_MARK.exec(source)) {
    if (mark[0] === '-->') state = 'plain';
    else if (mark[0] === '<!') state = state === 'plain' ? 'escaped' : state;
    else if (mark[0][1] !== '/') state = state === 'escaped' ? 'double-escaped' : state;
    else if (state === 'double-escaped') state = 'escaped';
    else return mark.index;
  }
  return source.length;
}

function endOfRawText(source: string, name: string, from: number): number {
  if (name === 'script') return endOfScript(source, from);
  if (name === 'plaintext') return source.length;
  END_TAG.lastIndex = from;
  for (let mark = END_TAG.exec(source); mark; mark = END_TAG.exec(source)) {
    if (mark[1]?.toLowerCase() === name) return mark.index;
  }
  return source.length;
}

/** Names of up to five letters and digits, by their packed characters, so that most tags allocate nothing. */
const shortNames = new Map<number, string>();
const MAX_SHORT_NAMES = 2000;

function tagName(source: string, start: number, end: number): string {
  let key = end - start <= 5 ? 0 : -1;
  for (let at = start; at < end && key >= 0; at++) {
    const code = source.charCodeAt(at);
    if (isLetter(code)) key = (key << 6) | (code & 31);
    else key = code >= 48 && code <= 57 ? (key << 6) | code : -1;
  }
  let name = shortNames.get(key);
  if (name === undefined) {
    name = source.slice(start, end).toLowerCase();
    if (key >= 0 && shortNames.size < MAX_SHORT_NAMES) shortNames.set(key, name);
  }
  return name;
}

/**
 * HTML's tokenizer (section 13.2.5) for a source that is already whole. Leaping over text and quoted values
 * with `indexOf` is what makes it faster than the packages, which step through every character.
 */
export function scanHtml(source: string, handler: HtmlHandler): void {
  const { length } = source;
  const tag = new Tag(source);
  let textStart = 0;
  for (let at = source.indexOf('<'); at >= 0 && at < length - 1; at = source.indexOf('<', at)) {
    const next = source.charCodeAt(at + 1);
    if (!isLetter(next) && next !== SLASH && next !== BANG && next !== QUESTION) {
      at++;
      continue;
    }
    if (at > textStart) handler.text(textStart, at);
    const closing = next === SLASH;
    const nameStart = at + (closing ? 2 : 1);
    if (isLetter(source.charCodeAt(nameStart))) {
      let nameEnd = nameStart + 1;
      while (nameEnd < length && !endsName(source.charCodeAt(nameEnd))) nameEnd++;
      at = readAttributes(source, nameEnd, tag);
      if (at < 0) return;
      const name = tagName(source, nameStart, nameEnd);
      if (closing) handler.close(name);
      else if (handler.open(name, tag)) {
        const end = endOfRawText(source, name, at);
        handler.rawText(name, at, end);
        at = end;
      }
    } else if (source.startsWith('<!--', at)) at = afterComment(source, at + 4);
    else if (handler.allowsCdata() && source.startsWith('<![CDATA[', at)) at = after(source, ']]>', at);
    else at = after(source, '>', at + 2);
    textStart = at;
  }
  if (textStart < length) handler.text(textStart, length);
}
