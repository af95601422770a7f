import { OTHER_PAGES } from '../../../../shared/api/graph.ts';

/** A folder, pages with the same first word, a run of names, or what is left beside those. */
export interface Section {
  id: string;
  label: string;
  /** What its URLs start with; null for a run and for the rest. */
  prefix: string | null;
  /** Its URLs are `order[from]` up to before `order[to]`: first its own, then those of each child. */
  from: number;
  to: number;
  children: Section[];
}

/** About as many nodes as stay readable at once. */
const MAX_NODES = 30;
const MAX_GROUPS = 24;
const MIN_NAME_GROUP = 3;
const MOST_VIEWS = 10;
const SEPARATORS = '-_.?=&+,/';
const ORIGIN_FROM = 'https://'.length;

interface Group {
  members: number[];
  /** Where the names of its members begin in their URLs. */
  base: number;
  label: string;
  prefix: string | null;
}

const isDigit = (text: string, at: number) =>
  at >= 0 && at < text.length && text.charCodeAt(at) >= 48 && text.charCodeAt(at) <= 57;

function commonLength(a: string, b: string, limit = a.length): number {
  // Reading past a string's end would throw V8 out of its optimised code.
  const most = Math.min(limit, b.length);
  let at = 0;
  while (at < most && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return at;
}

/** Puts page-9 before page-10, many times faster than Intl.Collator. */
function compareNaturally(a: string, b: string): number {
  for (let at = commonLength(a, b); isDigit(a, at) || isDigit(b, at); at++) {
    if (isDigit(a, at) !== isDigit(b, at)) {
      if (isDigit(a, at - 1)) return isDigit(a, at) ? 1 : -1;
      break;
    }
  }
  return a < b ? -1 : Number(a > b);
}

function push<Key>(groups: Map<Key, number[]>, key: Key, member: number): void {
  const members = groups.get(key);
  if (members) members.push(member);
  else groups.set(key, [member]);
}

const sizeOf = (groups: Group[]) => groups.reduce((sum, group) => sum + group.members.length, 0);
const largest = (groups: Group[], most: number) =>
  groups.toSorted((a, b) => b.members.length - a.members.length).slice(0, most);

/** Arranges URLs in a tree in which no section shows much more than MAX_NODES. `order` indexes `urls`. */
export function buildSections(urls: string[], home = -1): { root: Section; order: number[] } {
  const urlOf = (member: number | undefined) => urls[member ?? -1] ?? '';

  /** What all these URLs start with, cut back to one of `marks`. */
  function sharedPrefix(members: number[], marks: string): string {
    const first = urlOf(members[0]);
    let length = marks === '/' && first.includes('?') ? first.indexOf('?') : first.length;
    for (const member of members) length = commonLength(first, urlOf(member), length);
    while (length > 0 && !marks.includes(first.charAt(length - 1))) length--;
    return length > ORIGIN_FROM ? first.slice(0, length) : '';
  }

  /** The subfolder that a URL lies in, with its slash; empty for a page of the folder itself. */
  function subfolder(member: number, base: number): string {
    const url = urlOf(member);
    const slash = url.indexOf('/', Math.max(base, ORIGIN_FROM));
    const query = url.indexOf('?');
    return slash < 0 || (query >= 0 && query < slash) ? '' : url.slice(base, slash + 1);
  }

  function folders(members: number[], base: number): Group[] {
    const byName = new Map<string, number[]>();
    for (const member of members) push(byName, subfolder(member, base), member);
    const own = byName.get('') ?? [];
    byName.delete('');
    // /blog is the front page of /blog/.
    for (const member of own) byName.get(`${urlOf(member).slice(base)}/`)?.unshift(member);
    const groups: Group[] = [];
    for (const [name, inside] of byName) {
      if (inside.length < 2) continue;
      const prefix = sharedPrefix(inside, '/');
      const label = prefix.length > base ? prefix.slice(base) : name;
      const end = base + label.length;
      groups.push({ members: inside, base: end, label, prefix: urlOf(inside.at(-1)).slice(0, end) });
    }
    return groups;
  }

  function nameGroups(members: number[], base: number): Group[] {
    const from = Math.max(base, sharedPrefix(members, SEPARATORS).length);
    const byWord = new Map<string, number[]>();
    for (const member of members) {
      const url = urlOf(member);
      let end = from + 1;
      while (end < url.length && !SEPARATORS.includes(url.charAt(end))) end++;
      push(byWord, url.slice(from, end), member);
    }
    const groups: Group[] = [];
    for (const [word, inside] of byWord) {
      if (inside.length < MIN_NAME_GROUP || inside.length === members.length) continue;
      // sql.html belongs with sql-*, and has no say in its name.
      const named = inside.filter((member) => /[^.]/.test(urlOf(member).charAt(from + word.length)));
      const shared = sharedPrefix(named.length > 1 ? named : inside, SEPARATORS);
      const prefix = shared.length >= from + word.length ? shared : urlOf(inside[0]).slice(0, from) + word;
      groups.push({ members: inside, base, label: `${prefix.slice(base)}*`, prefix });
    }
    return groups;
  }

  function ranges(members: number[], base: number, entries: number): Group[] {
    const size = Math.ceil(members.length / Math.min(MAX_GROUPS, Math.ceil(entries / MAX_NODES)));
    const nameAt = (at: number) => {
      const member = members[at] ?? -1;
      return (
        subfolder(member, base) ||
        urlOf(member)
          .slice(base)
          .replace(/\.html?$/, '')
      );
    };
    const groups: Group[] = [];
    for (let from = 0, to = 0; from < members.length; from = to) {
      to = Math.min(from + size, members.length);
      // A subfolder stays in one piece, unless that would leave nothing to divide.
      while (to < members.length - 1 && to < from + size * 1.5 && nameAt(to) === nameAt(to - 1)) to++;
      const label = `${nameAt(from)} – ${nameAt(to - 1)}`;
      groups.push({ members: members.slice(from, to), base, label, prefix: null });
    }
    return groups;
  }

  function without(members: number[], groups: Group[]): number[] {
    const taken = new Set(groups.flatMap((group) => group.members));
    return taken.size === 0 ? members : members.filter((member) => !taken.has(member));
  }

  /** A post with a few views of itself, such as the copies under `?replytocom`, looks like a folder. */
  function isOnePage({ members, base }: Group): boolean {
    const others = members.filter((member) => !/^(\?|$)/.test(urlOf(member).slice(base)));
    return members.length <= MOST_VIEWS && others.length <= 1 && others.length < members.length - 1;
  }

  /** The groups that these members fall into. Whatever is in none is shown as itself. */
  function divide(members: number[], base: number): Group[] {
    const every = folders(members, base);
    if (every.length + without(members, every).length <= MAX_NODES) return every;
    const subfolders = every.filter((folder) => !isOnePage(folder));
    const loose = without(members, subfolders);

    let groups = largest(subfolders, MAX_GROUPS);
    if (subfolders.length > MAX_GROUPS && sizeOf(groups) < members.length * 0.4) groups = [];
    const named = largest(nameGroups(loose, base), MAX_GROUPS - groups.length);
    if (sizeOf(named) >= loose.length * 0.2) groups.push(...named);

    const isIndex = (member: number) => /^(index\.\w+)?$/.test(urlOf(member).slice(base));
    const fronts = without(loose, groups).filter(isIndex).slice(0, 2);
    const rest = without(members, groups).filter((member) => !fronts.includes(member));
    if (groups.length === 0) return ranges(rest, base, subfolders.length + loose.length);
    if (groups.length + rest.length <= MAX_NODES) return groups;
    if (groups.length + rest.length / MAX_NODES <= MAX_NODES - 1 && rest.length > MAX_NODES) {
      return [...groups, ...ranges(rest, base, rest.length)];
    }
    return [...groups, { members: rest, base, label: OTHER_PAGES, prefix: null }];
  }

  const order: number[] = [];
  function place(id: string, group: Group, children = divide(group.members, group.base)): Section {
    const from = order.length;
    for (const member of without(group.members, children)) order.push(member);
    const placed = children.map((child, at) => {
      // Ids outlast a running crawl's new pages where they can: a prefix stays, a position mostly does.
      const key =
        child.prefix === null ? `${id} ${child.label === OTHER_PAGES ? 'rest' : at}` : `${id} ${child.label}`;
      return place(key, child);
    });
    return { id, label: group.label, prefix: group.prefix, from, to: order.length, children: placed };
  }

  const all = urls.map((_, at) => at).sort((a, b) => compareNaturally(urlOf(a), urlOf(b)));
  const members = all.filter((member) => member !== home);
  const prefix = sharedPrefix(all, '/');
  let top = divide(members, prefix.length);
  // One origin or folder that holds nearly the whole site would make a first view with nothing in it.
  for (let [main] = largest(top, 1); main?.prefix && top.length <= 3; [main] = largest(top, 1)) {
    const { label } = main;
    const isOrigin = main.prefix.indexOf('/', ORIGIN_FROM) === main.prefix.length - 1;
    const beside = all.length - main.members.length;
    if (main.members.length <= MAX_NODES || beside > (isOrigin ? Math.min(10, all.length / 5) : 3)) break;
    const inner = divide(main.members, main.base);
    if (inner.length === 0 || (!isOrigin && !inner.some((group) => group.label.endsWith('/')))) break;
    const lifted = inner.map((group) => (isOrigin ? group : { ...group, label: label + group.label }));
    top = [...lifted, ...top.filter((group) => group !== main)];
  }
  return { root: place('', { members: all, base: prefix.length, label: '', prefix }, top), order };
}

/** The root, then each section down to the first that `wanted` accepts; empty when there is none. */
export function trailTo(section: Section, wanted: (section: Section) => boolean): Section[] {
  if (wanted(section)) return [section];
  for (const child of section.children) {
    const trail = trailTo(child, wanted);
    if (trail.length > 0) return [section, ...trail];
  }
  return [];
}

/** The position in `order` at which a section's own URLs end. */
export const ownEnd = (section: Section) => section.children[0]?.from ?? section.to;
