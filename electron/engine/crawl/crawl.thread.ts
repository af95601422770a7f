import type { Rpc } from '../threads/rpc.ts';
import { serveParent } from '../threads/thread.ts';
import type { CrawlHost, CrawlThread } from './protocol.ts';
import { Session } from './session.ts';

let session: Session | undefined;

const host: Rpc<CrawlHost> = serveParent<CrawlHost, CrawlThread>({
  run(order) {
    session = new Session(order, host);
    return session.run();
  },
  controlChanged: () => session?.controlChanged(),
  updateRules: (config) => session?.updateRules(config),
  recheck: async (urls) => session?.recheck(urls),
});
