import type { PageFacts } from '../../../shared/facts.ts';

export const SIGNATURE_BINS = 128;
const EXCERPT_LENGTH = 300;
const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

function hashOf(word: string): number {
  return [...word].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), FNV_PRIME), FNV_START);
}
const LOREM = hashOf('lorem');
const IPSUM = hashOf('ipsum');

/** Scripts written without spaces: about how much of a word one character is. Otherwise 0. */
function shareOfWord(code: number): number {
  if (code < 0x0e00) return 0;
  if ((code >= 0x3040 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff)) return 0.5;
  const southEastAsian = code <= 0x109f || (code >= 0x1780 && code <= 0x17ff);
  return southEastAsian ? 0.2 : 0;
}

function isWideSpace(code: number): boolean {
  return code === 0xa0 || code === 0x3000 || (code >= 0x2000 && code <= 0x200b);
}

function isWideSymbol(code: number): boolean {
  return code < 0xc0 || (code >= 0x2000 && code <= 0x303f) || (code >= 0xff00 && code <= 0xff0f);
}

export function collapseSpace(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

/** At most `length` code units, without cutting a surrogate pair in two. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}

/** Counts, hashes and fingerprints a page's main text as it streams by, without ever building it. */
export class MainText {
  #words = 0;
  #word = FNV_START;
  #previous = 0;
  #beforePrevious = 0;
  #characterHash = FNV_START;
  #phraseHash = 0;
  #hasPlaceholder = false;
  #excerpt = '';
  /** One-permutation MinHash: a phrase's hash picks a bin, and each bin keeps its smallest value. */
  readonly #bins = new Int32Array(SIGNATURE_BINS).fill(0x7fffffff);

  add(text: string, start: number, end: number): void {
    if (this.#excerpt.length < EXCERPT_LENGTH) this.#extendExcerpt(text.slice(start, end));
    let word = this.#word;
    let characters = this.#characterHash;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code <= 32 || (code > 127 && isWideSpace(code))) {
        if (word !== FNV_START) this.#count(word, 1);
        word = FNV_START;
        continue;
      }
      characters = Math.imul(characters ^ code, FNV_PRIME);
      if (code <= 127) {
        const lower = code | 32;
        if ((lower >= 97 && lower <= 122) || (code >= 48 && code <= 57))
          word = Math.imul(word ^ lower, FNV_PRIME);
      } else if (shareOfWord(code) > 0) {
        if (word !== FNV_START) this.#count(word, 1);
        word = FNV_START;
        this.#count(code, shareOfWord(code));
      } else if (!isWideSymbol(code)) word = Math.imul(word ^ code, FNV_PRIME);
    }
    this.#word = word;
    this.#characterHash = characters;
  }

  /** At the edge of a block: `<td>a</td><td>b</td>` is two words, `<b>a</b><i>b</i>` one. */
  endWord(): void {
    if (this.#word !== FNV_START) this.#count(this.#word, 1);
    this.#word = FNV_START;
    if (this.#excerpt.length < EXCERPT_LENGTH) this.#extendExcerpt(' ');
  }

  #extendExcerpt(text: string): void {
    // Single spaces are left alone: replacing each of them was a tenth of the whole extraction.
    const spaced = text.slice(0, EXCERPT_LENGTH * 10).replace(/\s{2,}|[^\S ]/g, ' ');
    this.#excerpt += this.#excerpt === '' || this.#excerpt.endsWith(' ') ? spaced.trimStart() : spaced;
  }

  #count(word: number, share: number): void {
    this.#words += share;
    if (word === IPSUM && this.#previous === LOREM) this.#hasPlaceholder = true;
    let phrase = word ^ Math.imul(this.#previous, 0x9e3779b1) ^ Math.imul(this.#beforePrevious, 0x7feb352d);
    phrase = Math.imul(phrase ^ (phrase >>> 16), 0x85ebca6b);
    phrase = Math.imul(phrase ^ (phrase >>> 13), 0xc2b2ae35);
    phrase ^= phrase >>> 16;
    const bin = phrase & (SIGNATURE_BINS - 1);
    if (phrase >>> 7 < (this.#bins[bin] ?? 0)) this.#bins[bin] = phrase >>> 7;
    this.#phraseHash = (Math.imul(this.#phraseHash, 31) + phrase) | 0;
    this.#beforePrevious = this.#previous;
    this.#previous = word;
  }

  finish(): Pick<PageFacts, 'wordCount' | 'textHash' | 'excerpt' | 'signature' | 'hasPlaceholder'> {
    this.endWord();
    const hex = (hash: number) => (hash >>> 0).toString(16).padStart(8, '0');
    const signature = Buffer.allocUnsafe(SIGNATURE_BINS);
    this.#bins.forEach((value, bin) => {
      signature[bin] = value === 0x7fffffff ? 0 : 1 + (value % 255);
    });
    return {
      wordCount: Math.round(this.#words),
      textHash: hex(this.#characterHash) + hex(this.#phraseHash),
      excerpt: clip(this.#excerpt, EXCERPT_LENGTH).trimEnd(),
      signature: signature.toString('base64'),
      hasPlaceholder: this.#hasPlaceholder,
    };
  }
}
