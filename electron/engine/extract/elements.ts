import { nameTable } from './name-table.ts';
import { URL_ATTRIBUTES } from './references.ts';

/** Does not part two words. */
export const INLINE = 1;
/** Void, inline or with an optional end tag: never a landmark, so its nesting need not be followed. */
export const UNTRACKED = 2;
export const RAW_TEXT = 4;
/** Any other element ends the head, whatever the tags say. */
export const HEAD_CONTENT = 8;
export const HEADING = 16;
/** Its text is not there to be read: the options of a menu, the fallback of a video. */
export const SILENT = 32;
/** In SVG and MathML: HTML may stand inside it. */
export const HOLDS_HTML = 64;
/** Ends an unclosed `<svg>` (HTML, section 13.2.6.5). */
export const LEAVES_FOREIGN = 128;
/** Has attributes of its own that give a link or a fact. */
export const TELLING = 256;

export interface Element {
  /** In lower case. */
  name: string;
  traits: number;
}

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
  [UNTRACKED | HEADING, 'h1 h2 h3 h4 h5 h6'],
  [RAW_TEXT, 'script style title textarea xmp iframe noembed noframes plaintext'],
  [HEAD_CONTENT, 'html head base basefont bgsound link meta title noscript noframes style script template'],
  [SILENT, 'select datalist video audio object svg noscript template'],
  [HOLDS_HTML, 'foreignobject desc title annotation-xml mtext'],
  [
    LEAVES_FOREIGN,
    'b blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 hr i img li meta ol p pre',
  ],
  [LEAVES_FOREIGN, 's small span strong sub sup table u ul'],
  [TELLING, ['a area base html img input link meta script', ...URL_ATTRIBUTES.keys()].join(' ')],
  // Common enough to be worth knowing by sight.
  [0, 'article aside figcaption figure footer header label main math nav path section'],
] as const) {
  for (const name of names.split(' ')) traits.set(name, (traits.get(name) ?? 0) | trait);
}

export const ELEMENT_TABLE = nameTable(
  [...traits].map(([name, bits]): [string, Element] => [name, { name, traits: bits }]),
);
