import type { Row, View } from '../../shared/table.ts';
import { api, callJob, type JobProgress } from '../app/api.ts';
import { createStore } from '../app/store.ts';

const BATCH = 100;
/** A scan costs about the same for one row as for a thousand. */
const SCAN_BATCH = 1000;
/** How far rows may move in one refresh and still be found again. */
const SEARCH_AHEAD = 400;
const MOST_KEPT = 5000;

export interface Entry {
  key: string;
  row: Row;
}

export interface LoadedRows {
  /** Whose rows these are. The last view's rows stay until the next one's arrive. */
  view: View | null;
  /** Null until counted. */
  count: number | null;
  entries: ReadonlyMap<number, Entry>;
  scan: JobProgress | null;
  cancelled: boolean;
  error: unknown;
  /** Newer results exist and are held back, because showing them would lose the user's place or take a scan. */
  behind: boolean;
}

/** Loads the rows of a view around what is on screen, one request at a time. */
export class RowLoader {
  readonly store = createStore<LoadedRows>({
    view: null,
    count: null,
    entries: new Map(),
    scan: null,
    cancelled: false,
    error: null,
    behind: false,
  });
  /** Whether the user has a place to keep: a scroll position or a selection. */
  pinned = false;
  readonly #crawlId: number;
  #view: View;
  #job = new AbortController();
  #visible = { first: 0, last: 0 };
  #due: 'reload' | 'refresh' | null = null;
  #busy = false;
  #scanned = false;
  #scans = 0;

  constructor(crawlId: number, view: View) {
    this.#crawlId = crawlId;
    this.#view = view;
  }

  load(view = this.#view) {
    this.stop();
    if (view !== this.#view) this.#visible = { first: 0, last: 0 };
    this.#view = view;
    this.#job = new AbortController();
    this.#busy = false;
    this.#scanned = false;
    this.#scans = 0;
    this.#due = 'reload';
    this.#set({ scan: null, cancelled: false, error: null, behind: false });
    void this.#work();
  }

  stop() {
    this.#job.abort();
  }

  cancel() {
    this.stop();
    this.#set({ scan: null, cancelled: true });
  }

  /** Stored results have changed. */
  refresh() {
    const { error, behind, cancelled } = this.store.get();
    if (error) this.load();
    else if (this.#scanned) this.#set({ behind: true });
    else if (!cancelled && !(behind && this.pinned)) {
      this.#due ??= 'refresh';
      void this.#work();
    }
  }

  show(first: number, last: number) {
    if (this.store.get().view === this.#view) this.#visible = { first, last };
    void this.#work();
  }

  /** Rows by position, whether or not they are on screen. */
  async read(first: number, last: number): Promise<Entry[]> {
    const { entries } = this.store.get();
    const known = Array.from({ length: last - first + 1 }, (_, step) => entries.get(first + step));
    if (known.every((entry) => entry !== undefined)) return known;
    return [...(await this.#rows(first, known.length, this.#job.signal)).values()];
  }

  #set(change: Partial<LoadedRows>) {
    this.store.set({ ...this.store.get(), ...change });
  }

  async #work() {
    const { signal } = this.#job;
    if (this.#busy || signal.aborted || this.store.get().error) return;
    this.#busy = true;
    try {
      for (;;) {
        const due = this.#due;
        const gap = this.#firstGap();
        this.#due = null;
        if (due === 'reload') await this.#reload(signal);
        else if (due === 'refresh') await this.#refresh(signal);
        else if (gap !== null) await this.#fill(gap, signal);
        else break;
      }
    } catch (error) {
      if (!signal.aborted) this.#set({ error });
    } finally {
      if (!signal.aborted) this.#busy = false;
    }
  }

  #firstGap(): number | null {
    const { count, entries } = this.store.get();
    const last = Math.min(this.#visible.last + BATCH / 2, (count ?? 0) - 1);
    for (let index = Math.max(0, this.#visible.first - BATCH / 2); index <= last; index++) {
      if (!entries.has(index)) return index;
    }
    return null;
  }

  async #reload(signal: AbortSignal) {
    const counting = this.#count(signal);
    // A failure is reported where the count is awaited, unless the rows have failed first.
    counting.catch(() => {});
    const entries = await this.#rows(Math.max(0, this.#visible.first - BATCH), 2 * BATCH, signal);
    const kept = this.store.get();
    const counted = this.#scanned ? null : await counting;
    this.#set({
      view: this.#view,
      entries,
      count: counted ?? (kept.view === this.#view ? kept.count : null),
    });
    if (counted === null) this.#set({ count: await counting });
  }

  async #refresh(signal: AbortSignal) {
    const { first, last } = this.#visible;
    const offset = Math.max(0, first - BATCH);
    const limit = last - offset + (this.pinned ? SEARCH_AHEAD : BATCH);
    const [count, entries] = await Promise.all([this.#count(signal), this.#rows(offset, limit, signal)]);
    const before = this.store.get();
    const keys = new Set([...entries.values()].map(({ key }) => key));
    const onScreen = [...before.entries].filter(([index]) => index >= first && index <= last);
    const lost = onScreen.length > 0 && !onScreen.some(([, { key }]) => keys.has(key));
    if (this.pinned && lost && count > (before.count ?? 0)) this.#set({ behind: true });
    else this.#set({ count, entries, behind: false });
  }

  async #fill(gap: number, signal: AbortSignal) {
    const batch = this.#scanned ? SCAN_BATCH : BATCH;
    const offset = gap - (gap % batch);
    const loaded = await this.#rows(offset, 2 * batch, signal);
    const { entries, count } = this.store.get();
    const near = [...entries].filter(([index]) => Math.abs(index - offset) < MOST_KEPT / 2);
    this.#set({
      entries: new Map([...loaded, ...near]),
      count: loaded.size < 2 * batch ? offset + loaded.size : count,
    });
  }

  async #count(signal: AbortSignal): Promise<number> {
    const args = { crawlId: this.#crawlId, view: this.#view };
    const count = await api.call('table.count', args);
    signal.throwIfAborted();
    return count ?? this.#scan(signal, (report) => callJob('table.scanCount', args, signal, report));
  }

  async #rows(offset: number, limit: number, signal: AbortSignal): Promise<Map<number, Entry>> {
    const args = { crawlId: this.#crawlId, view: this.#view, offset, limit };
    const quick = await api.call('table.rows', args);
    signal.throwIfAborted();
    const page =
      quick ?? (await this.#scan(signal, (report) => callJob('table.scanRows', args, signal, report)));
    return new Map(
      page.rows.map((row, step) => [offset + step, { row, key: page.keys[step] ?? `${offset + step}` }]),
    );
  }

  async #scan<Result>(signal: AbortSignal, run: (report: (scan: JobProgress) => void) => Promise<Result>) {
    this.#scanned = true;
    this.#scans++;
    this.#set({ scan: this.store.get().scan ?? { done: 0, total: null } });
    const done = (scan: JobProgress) => Math.max(scan.done, this.store.get().scan?.done ?? 0);
    try {
      const result = await run(
        (scan) => signal.aborted || this.#set({ scan: { ...scan, done: done(scan) } }),
      );
      signal.throwIfAborted();
      return result;
    } finally {
      if (!signal.aborted && --this.#scans === 0) this.#set({ scan: null });
    }
  }
}
