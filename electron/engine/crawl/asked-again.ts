import { type Entry, needsPlace } from './entry.ts';
import type { Frontier } from './frontier.ts';

const isOpen = (entry?: Entry) => entry?.state === 'queued' || entry?.state === 'active';

/** The URLs that are asked for whatever they answered before: those of a re-check, and where they redirect to. */
export class AskedAgain {
  readonly #entries = new Set<Entry>();
  readonly #frontier: Frontier;
  readonly #forgive: (url: string) => void;
  #last: Entry | undefined;

  /** `forgive` gives a URL's server another chance, if the crawl had given it up. */
  constructor(frontier: Frontier, forgive: (url: string) => void) {
    this.#frontier = frontier;
    this.#forgive = forgive;
  }

  has(entry: Entry): boolean {
    return this.#entries.has(entry);
  }

  /** Within a write. A URL that the scope or a rule keeps out stays skipped. */
  add(entry: Entry): void {
    const frontier = this.#frontier;
    this.#entries.add(entry);
    this.#forgive(entry.url);
    if (isOpen(entry)) return;
    const answered = entry.state === 'done';
    if (answered) frontier.setState(entry, 'parked');
    frontier.reconsider(entry);
    // A redirect or a file gave its place back, and would wait for ever in a crawl that is at its page limit.
    if (answered && needsPlace(entry) && entry.state !== 'skipped') {
      frontier.setCounted(entry, true);
      frontier.queue(entry);
    }
  }

  /** So that the next re-check follows their redirects too. */
  clear(): void {
    this.#entries.clear();
  }

  get isUnderWay(): boolean {
    // This is asked after every request, so it watches the URL that will end last rather than all of them.
    if (!isOpen(this.#last)) this.#last = [...this.#entries].findLast(isOpen);
    return this.#last !== undefined;
  }
}
