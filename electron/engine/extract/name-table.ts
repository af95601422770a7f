/** What a byte is to a name. The values above these are its letters. */
export const ENDS_NAME = 0;
export const EQUALS_SIGN = 1;
const OTHER = 2;
const ALPHABET = 'abcdefghijklmnopqrstuvwxyz123456-:';
export const SYMBOL_BITS = 6;

export const SYMBOLS = new Uint8Array(256).fill(OTHER);
for (const character of '\t\n\f\r />') SYMBOLS[character.charCodeAt(0)] = ENDS_NAME;
SYMBOLS['='.charCodeAt(0)] = EQUALS_SIGN;
[...ALPHABET].forEach((letter, index) => {
  SYMBOLS[letter.charCodeAt(0)] = OTHER + 1 + index;
  SYMBOLS[letter.toUpperCase().charCodeAt(0)] = OTHER + 1 + index;
});

export const FIRST_STATE = 1;

/** A trie, so that the scanner knows a name when it has stepped over it, in any case and with no string made. */
export interface NameTable<Value> {
  /** By `state << SYMBOL_BITS | symbol`. State 0 is every name that is not in the table. */
  next: Uint16Array;
  /** By state. */
  values: (Value | undefined)[];
}

export function nameTable<Value>(entries: [name: string, value: Value][]): NameTable<Value> {
  const letters = entries.reduce((sum, [name]) => sum + name.length, 0);
  const next = new Uint16Array((FIRST_STATE + 1 + letters) << SYMBOL_BITS);
  const values: (Value | undefined)[] = [undefined, undefined];
  for (const [name, value] of entries) {
    let state = FIRST_STATE;
    for (let at = 0; at < name.length; at++) {
      const step = (state << SYMBOL_BITS) | (SYMBOLS[name.charCodeAt(at)] ?? OTHER);
      next[step] ||= values.push(undefined) - 1;
      state = next[step] ?? 0;
    }
    values[state] = value;
  }
  return { next, values };
}
