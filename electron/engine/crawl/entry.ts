import type { Role } from '../store/crawl-urls.ts';

/** `unseen`: interned, but no part of this crawl. `parked`: pending, but not for this run to fetch. */
export type EntryState = 'unseen' | 'parked' | 'queued' | 'active' | 'done' | 'skipped';

/** How a URL was reached by redirects. */
export interface Arrival {
  /** The URL that was linked or given. */
  first: string;
  from: string;
  hops: number;
}

/** A URL in the frontier. There may be millions, so what only a few need is kept elsewhere. */
export interface Entry {
  readonly id: number;
  readonly url: string;
  /** Of the link target without a fragment; 0 until a link needs it. */
  targetId: number;
  state: EntryState;
  internal: boolean;
  wanted: Role;
  role: Role;
  depth: number;
  /** A page loads it, whatever else it is wanted for. */
  embedded: boolean;
  /** It holds one of the page limit's places. */
  counted: boolean;
  arrival: Arrival | null;
}

export function newEntry(id: number, url: string): Entry {
  return {
    id,
    url,
    targetId: 0,
    state: 'unseen',
    internal: false,
    wanted: 'listed',
    role: 'listed',
    depth: 0,
    embedded: false,
    counted: false,
    arrival: null,
  };
}

export function isPage({ internal, role }: Pick<Entry, 'internal' | 'role'>): boolean {
  return internal && (role === 'page' || role === 'start');
}

/** Whether fetching it takes one of the page limit's places. */
export function needsPlace(entry: Entry): boolean {
  return isPage(entry) && !entry.counted;
}
