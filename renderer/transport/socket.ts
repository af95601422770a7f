import {
  MAX_MESSAGE_BYTES,
  type SocketCall,
  type SocketMessage,
  type WireReply,
} from '../../shared/api/wire.ts';
import type { ApiEvent } from '../../shared/api.ts';
import { formatBytes } from '../../shared/config/units.ts';
import type { Channel } from './channel.ts';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

const LOST: WireReply = {
  error: {
    code: 'incomplete',
    message: 'The connection to Siteloupe was lost; check that "siteloupe serve" is still running.',
  },
};
const TOO_LARGE: WireReply = {
  error: {
    code: 'input',
    message: `That is too much to send at once (over ${formatBytes(MAX_MESSAGE_BYTES)}); split it up or use the command line.`,
  },
};

export interface SocketChannel extends Channel {
  onConnection(listener: (up: boolean) => void): () => void;
  close(): void;
}

/**
 * One WebSocket carries every call and event: a browser allows six HTTP connections to a host,
 * which a few slow queries or a few tabs would use up. A call is never sent twice.
 */
export function openSocket(url: string): SocketChannel {
  const waiting = new Map<number, (reply: WireReply) => void>();
  const watchers = new Set<(up: boolean) => void>();
  let deliver: (events: ApiEvent[]) => void = () => {};
  let unsent: string[] = [];
  let lastId = 0;
  let up = true;
  let closed = false;
  let retryMs = FIRST_RETRY_MS;

  function report(now: boolean) {
    if (now === up) return;
    up = now;
    for (const watcher of [...watchers]) watcher(up);
    // Whatever happened meanwhile was missed.
    if (up)
      deliver([
        { name: 'app.changed', data: null },
        { name: 'data.changed', data: null },
      ]);
  }

  function dial(): WebSocket {
    const next = new WebSocket(url);
    next.onopen = () => {
      retryMs = FIRST_RETRY_MS;
      for (const text of unsent.splice(0)) next.send(text);
      report(true);
    };
    next.onmessage = ({ data }) => {
      const message: SocketMessage = JSON.parse(data);
      if ('events' in message) return deliver(message.events);
      waiting.get(message.id)?.(message);
      waiting.delete(message.id);
    };
    // Every error is followed by a close.
    next.onerror = () => {};
    next.onclose = () => {
      unsent = [];
      for (const answer of waiting.values()) answer(LOST);
      waiting.clear();
      report(false);
      setTimeout(() => {
        if (!closed) socket = dial();
      }, retryMs);
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    };
    return next;
  }
  let socket = dial();

  return {
    call: (call) =>
      new Promise((resolve) => {
        if (closed) return resolve(LOST);
        const id = ++lastId;
        const text = JSON.stringify({ ...call, id } satisfies SocketCall);
        if (text.length > MAX_MESSAGE_BYTES) return resolve(TOO_LARGE);
        waiting.set(id, resolve);
        if (socket.readyState === WebSocket.OPEN) socket.send(text);
        else unsent.push(text);
      }),
    onEvents(listener) {
      deliver = listener;
    },
    onConnection(listener) {
      watchers.add(listener);
      if (!up) listener(false);
      return () => watchers.delete(listener);
    },
    close() {
      closed = true;
      socket.close();
    },
  };
}
