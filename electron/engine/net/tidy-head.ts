import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { codeOf, messageOf } from '../../../shared/errors.ts';
import { failureError } from './failure.ts';

/** Chrome's limit. */
export const MAX_HEADER_BYTES = 256 * 1024;

/** Whether undici gave up on a response's head for a fault that browsers may forgive. */
export function isUntidyHead(error: unknown): boolean {
  return (
    (error instanceof Error && error.name === 'HTTPParserError') ||
    codeOf(error) === 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH' ||
    messageOf(error) === 'bad response'
  );
}

/** A head as strict HTTP, or nothing for an interim answer. */
function tidy(head: string): string {
  const [first = '', ...lines] = head.replace(/\r?\n[ \t]+/g, ' ').split(/\r?\n/);
  const status = /^\s*HTTP\S*\s+(\d{3})/i.exec(first)?.[1];
  if (!status) throw failureError('bad-response', 'The answer is not HTTP.');
  if (status.startsWith('1')) return '';
  const fields = lines.flatMap((line) => {
    const [, name, value = ''] = /^([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)$/s.exec(line) ?? [];
    return name ? [{ name: name.toLowerCase(), value: value.replace(/[^\t -~\x80-\xff]/g, ' ').trim() }] : [];
  });
  const listed = (wanted: string) =>
    fields.flatMap(({ name, value }) => (name === wanted ? value.split(',').map((item) => item.trim()) : []));
  const chunked = listed('transfer-encoding').some((coding) => coding.toLowerCase() === 'chunked');
  const lengths = chunked
    ? []
    : [...new Set(listed('content-length'))].filter((length) => /^\d{1,15}$/.test(length));
  if (lengths.length > 1) throw failureError('bad-response', 'The answer declares two different lengths.');
  return [
    `HTTP/1.1 ${status} `,
    ...fields
      .filter(({ name }) => !/^(content-length|transfer-encoding|connection)$/.test(name))
      .map(({ name, value }) => `${name}: ${value}`),
    ...(chunked ? ['transfer-encoding: chunked'] : lengths.map((length) => `content-length: ${length}`)),
    'connection: close\r\n\r\n',
  ].join('\r\n');
}

/** Wraps a socket for one response, whose head is mended as browsers mend it: bare line feeds, stray lines, doubled lengths. */
export function withTidyHead(socket: Socket): Duplex {
  let unread: string | null = '';

  function take(chunk: Buffer): Buffer {
    if (unread === null) return chunk;
    unread += chunk.toString('latin1');
    for (let end = /\r?\n\r?\n/.exec(unread); end; end = /\r?\n\r?\n/.exec(unread)) {
      const head = tidy(unread.slice(0, end.index).trimStart());
      unread = unread.slice(end.index + end[0].length);
      if (!head) continue;
      const mended = Buffer.from(head + unread, 'latin1');
      unread = null;
      return mended;
    }
    if (unread.length > MAX_HEADER_BYTES || !'HTTP'.startsWith(unread.trimStart().slice(0, 4).toUpperCase()))
      throw failureError('bad-response', 'The answer is not HTTP.');
    return Buffer.alloc(0);
  }

  const wrapper = new Duplex({
    read: () => void socket.resume(),
    write: (chunk, _encoding, done) => void socket.write(chunk, done),
    destroy(error, done) {
      socket.destroy();
      done(error);
    },
  });
  socket.on('data', (chunk: Buffer) => {
    try {
      if (!wrapper.push(take(chunk))) socket.pause();
    } catch (error) {
      wrapper.destroy(error instanceof Error ? error : undefined);
    }
  });
  socket.on('end', () => wrapper.push(null)).on('error', (error) => wrapper.destroy(error));
  return wrapper;
}
