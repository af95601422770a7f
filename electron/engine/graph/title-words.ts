/** A Han character is a word by itself; other words have at least three letters. */
const WORD = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}]){3,}/gu;

/** A small site has too few titles for these to show as common. */
const FILLERS = new Set(
  'about all and are can for from how into not our that the this using what when why with you your'.split(
    ' ',
  ),
);

/** By stem, the word as it was written. A plural and its singular are one word. */
export type Words = Map<string, string>;

export function wordsOf(title: string | null): Words {
  const words = (title?.toLowerCase().match(WORD) ?? []).filter((word) => !FILLERS.has(word));
  return new Map(words.map((word) => [word.replace(/(?<=...)s$/, ''), word]));
}

/** Compares titles by the cosine of their words. A word counts for less the more of `titles` have it. */
export function titleComparer(titles: Words[]) {
  const uses = new Map<string, number>();
  for (const words of titles) for (const stem of words.keys()) uses.set(stem, (uses.get(stem) ?? 0) + 1);
  // What half the titles have is the site's name.
  const weight = (stem: string) => {
    const count = uses.get(stem) ?? 0;
    return count > 2 && count * 2 > titles.length ? 0 : Math.log((titles.length + 1) / (count + 0.5)) ** 2;
  };
  const sum = (stems: Iterable<string>) => [...stems].reduce((total, stem) => total + weight(stem), 0);
  return (a: Words, b: Words): { likeness: number; shared: string[] } => {
    const stems: string[] = [];
    for (const stem of a.keys()) if (b.has(stem) && weight(stem) > 0) stems.push(stem);
    if (stems.length === 0) return { likeness: 0, shared: [] };
    return {
      likeness: sum(stems) / Math.sqrt(sum(a.keys()) * sum(b.keys())),
      shared: stems.sort((x, y) => weight(y) - weight(x)).map((stem) => a.get(stem) ?? stem),
    };
  };
}

const ENDING = /\s[|·–—-]\s(?!.*\s[|·–—-]\s).*$/s;

/** Answers the function that takes the site's name off a title: the last part that most of `titles` end with. */
export function siteNameRemover(titles: (string | null)[]) {
  const endings = titles.map((title) => ENDING.exec(title ?? '')?.[0] ?? '').sort();
  // What over half of a sorted list are is in its middle.
  const middle = endings[endings.length >> 1];
  const uses = endings.filter((ending) => ending === middle).length;
  const name = uses > 1 && uses * 2 > endings.length ? middle : undefined;
  return (title: string | null) => (name && title?.endsWith(name) ? title.slice(0, -name.length) : title);
}
