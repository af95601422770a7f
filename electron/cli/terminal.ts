import { codeOf, messageOf, SiteloupeError } from '../../shared/errors.ts';

/** Control characters would let a crawled page drive the terminal; direction overrides, disguise a URL. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** One line that a terminal can only display. */
export function printable(text: string): string {
  return text.replace(/[\t\r\n]+/g, ' ').replace(UNPRINTABLE, '');
}

const asText = (lines: string[]) => lines.map((line) => `${printable(line)}\n`).join('');

/** Without a listener, a closed pipe ends the process with a stack trace. Writers learn of it from `write`. */
export function watchOutput(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
}

export function explainOutputError(error: unknown): unknown {
  if (codeOf(error) === 'EPIPE') return error;
  return new SiteloupeError('incomplete', `The output could not be written (${messageOf(error)}).`);
}

/** Writes to stdout as it is, and waits for a slow reader. Rejects with EPIPE once the reader has gone. */
export function write(data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(data, (error) => (error ? reject(explainOutputError(error)) : resolve()));
  });
}

/** Results, on stdout. */
export const print = (lines: string[]) => write(asText(lines));

/** JSON that parses to exactly `value`, with what a terminal would act on escaped. */
export function printJson(value: unknown, indent = 2): Promise<void> {
  const escaped = JSON.stringify(value, null, indent).replace(UNPRINTABLE, (character) =>
    character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return write(`${escaped}\n`);
}

/** Progress and remarks, on stderr. */
export function note(...lines: string[]): void {
  process.stderr.write(asText(lines));
}

export function complain(sentence: string): void {
  note(`siteloupe: ${sentence.trim()}`);
}
