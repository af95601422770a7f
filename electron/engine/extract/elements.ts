/** Does not part two words. */
export const INLINE = 1;
/** Void, inline or with an optional end tag: never a landmark, so its nesting need not be followed. */
export const UNTRACKED = 2;
export const RAW_TEXT = 4;
/** Any other element ends the head, whatever the tags say. */
export const HEAD_CONTENT = 8;

const traits = new Map<string, number>();
for (const [trait, names] of [
  [INLINE | UNTRACKED, 'a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q s'],
  [INLINE | UNTRACKED, 'samp small span strike strong sub sup time tt u var wbr'],
  [
    UNTRACKED,
    'area base basefont bgsound br col embed frame hr image img input keygen link meta param source track',
  ],
  [
    UNTRACKED,
    'html head body p li dt dd tr td th thead tbody tfoot caption colgroup option optgroup rb rp rt',
  ],
  [UNTRACKED, 'h1 h2 h3 h4 h5 h6'],
  [RAW_TEXT, 'script style title textarea xmp iframe noembed noframes plaintext'],
  [HEAD_CONTENT, 'html head base basefont bgsound link meta title noscript noframes style script template'],
] as const) {
  for (const name of names.split(' ')) traits.set(name, (traits.get(name) ?? 0) | trait);
}

export function elementTraits(name: string): number {
  return traits.get(name) ?? 0;
}
