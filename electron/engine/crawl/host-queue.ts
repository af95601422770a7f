import { UNLINKED } from './admission.ts';
import { type Entry, needsPlace } from './entry.ts';

/** An entry that changes lines is simply added again: whichever place comes up first is used, and the rest are passed over. */
class Line {
  #entries: Entry[] = [];
  #head = 0;
  readonly #lastFirst: boolean;
  readonly #belongs: (entry: Entry) => boolean;

  constructor(belongs: (entry: Entry) => boolean, lastFirst = false) {
    this.#belongs = belongs;
    this.#lastFirst = lastFirst;
  }

  push(entry: Entry): void {
    this.#entries.push(entry);
  }

  #isStale(entry: Entry | undefined): boolean {
    return entry?.state !== 'queued' || !this.#belongs(entry);
  }

  peek(): Entry | undefined {
    if (this.#lastFirst) {
      while (this.#entries.length > 0 && this.#isStale(this.#entries.at(-1))) this.#entries.pop();
      return this.#entries.at(-1);
    }
    while (this.#head < this.#entries.length && this.#isStale(this.#entries[this.#head])) this.#head++;
    if (this.#head > 1024 && this.#head * 2 > this.#entries.length) {
      this.#entries = this.#entries.slice(this.#head);
      this.#head = 0;
    }
    return this.#entries[this.#head];
  }
}

/** The URLs that wait for one host. */
export class HostQueue {
  readonly #checks = new Line((entry) => !needsPlace(entry));
  readonly #redirected = new Line(needsPlace);
  readonly #linked: Line;
  readonly #unlinked = new Line(needsPlace);

  constructor(depthFirst: boolean) {
    this.#linked = new Line(needsPlace, depthFirst);
  }

  push(entry: Entry): void {
    if (!needsPlace(entry)) this.#checks.push(entry);
    else if (entry.arrival) this.#redirected.push(entry);
    else (entry.depth < UNLINKED ? this.#linked : this.#unlinked).push(entry);
  }

  /** The next in line, which leaves the queue by changing its state. Checks go first, so verdicts keep up with pages. */
  peek(pages: 'none' | 'linked' | 'all'): Entry | undefined {
    const check = this.#checks.peek();
    if (pages === 'none') return check;
    return (
      this.#redirected.peek() ??
      check ??
      this.#linked.peek() ??
      (pages === 'all' ? this.#unlinked.peek() : undefined)
    );
  }
}
