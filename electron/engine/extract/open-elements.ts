import { type Element, SILENT } from './elements.ts';
import { type Place, placeInside } from './regions.ts';
import type { Tag } from './tag.ts';

export interface OpenElement {
  name: string;
  parent: OpenElement | null;
  /** How many of its name are open, shared by all of them. */
  namesakes: { open: number };
  place: Place;
  /** Inside SVG or MathML. */
  foreign: boolean;
  /** Inside `<template>`, which is no part of the document. */
  inert: boolean;
  noscript: boolean;
  /** Its text is not there to be read. */
  silent: boolean;
}

/** The elements around the point that is being read, as far as they decide what it means. */
export class OpenElements {
  current: OpenElement = {
    name: '',
    parent: null,
    namesakes: { open: 0 },
    place: { region: 'content', landmark: 0, within: 'page' },
    foreign: false,
    inert: false,
    noscript: false,
    silent: false,
  };
  /** Whether an element lay past the limit of nesting. */
  overflowed = false;
  readonly #maxNesting: number;
  /** So that a stray end tag costs no search of the ancestors. */
  readonly #byName = new Map<string, OpenElement['namesakes']>();
  #depth = 0;
  #openPastLimit = 0;
  #landmarks = 0;

  constructor(maxNesting: number) {
    this.#maxNesting = maxNesting;
  }

  push({ name, traits }: Element, tag: Tag): void {
    if (this.#depth >= this.#maxNesting) {
      this.overflowed = true;
      this.#openPastLimit++;
      return;
    }
    const parent = this.current;
    const inert = name === 'template' && !tag.has('shadowrootmode');
    let namesakes = this.#byName.get(name);
    if (!namesakes) {
      namesakes = { open: 0 };
      this.#byName.set(name, namesakes);
    }
    namesakes.open++;
    this.#depth++;
    this.current = {
      name,
      parent,
      namesakes,
      place: placeInside(name, tag, parent.place, ++this.#landmarks),
      foreign: name === 'svg' || name === 'math',
      inert: parent.inert || inert,
      noscript: parent.noscript || name === 'noscript',
      silent: parent.silent || (name === 'template' ? inert : (traits & SILENT) !== 0),
    };
  }

  pop(): void {
    const { namesakes, parent } = this.current;
    namesakes.open--;
    this.#depth--;
    this.current = parent ?? this.current;
  }

  /** For an end tag: closes that element and whatever was left open inside it. */
  close(name: string): void {
    if (this.#openPastLimit > 0) this.#openPastLimit--;
    else if (
      (this.current.name === name || this.#byName.get(name)?.open) &&
      (!this.current.inert || name === 'template')
    ) {
      while (this.current.name !== name) this.pop();
      this.pop();
    }
  }
}
