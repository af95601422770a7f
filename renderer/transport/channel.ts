import type { WireCall, WireReply } from '../../shared/api/wire.ts';
import type { Api, ApiEvent } from '../../shared/api.ts';
import { fromWire } from '../../shared/errors.ts';

/** What a transport has to do. */
export interface Channel {
  call(call: WireCall): Promise<WireReply>;
  onEvents(listener: (events: ApiEvent[]) => void): void;
}

export function apiOver(channel: Channel): Api {
  const listeners = new Set<(event: ApiEvent) => void>();
  channel.onEvents((events) => {
    for (const event of events) for (const listener of [...listeners]) listener(event);
  });
  return {
    async call(name, args, jobId) {
      const reply = await channel.call({ name, args, jobId });
      if ('error' in reply) throw fromWire(reply.error);
      // The engine's handlers are checked against the same map that types this call.
      return reply.result as never;
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
