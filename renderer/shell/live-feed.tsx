import type { DocumentSummary } from '../../shared/crawl.ts';
import { onEvent } from '../app/api.ts';
import { inspect } from '../app/navigation.ts';
import { appState } from '../app/state.ts';
import { createStore, useStore } from '../app/store.ts';
import { StatusBadge } from '../components/badge.tsx';
import { Popover } from '../components/menu.tsx';
import { UrlText } from '../components/url-text.tsx';

const KEPT = 12;

/** Newest first. */
const feed = createStore<{ crawl: string; documents: DocumentSummary[] }>({ crawl: '', documents: [] });

function newestCrawl(): string {
  const project = appState.get()?.project;
  return `${project?.path} ${project?.crawls[0]?.id}`;
}

onEvent('crawl.documents', (arrived) => {
  const before = feed.get().crawl === newestCrawl() ? feed.get().documents : [];
  const byUrl = new Map(
    [...arrived.slice(-KEPT).reverse(), ...before].map((document) => [document.url, document]),
  );
  feed.set({ crawl: newestCrawl(), documents: [...byUrl.values()].slice(0, KEPT) });
});

/** The pages as they arrive: the latest in the status bar, and a few more on a click. */
export function LiveFeed() {
  const { crawl, documents } = useStore(feed);
  const [latest] = documents;
  if (!latest || crawl !== newestCrawl()) return null;
  const trigger = (
    <button type="button" className="status-button row feed-latest">
      <span className="visually-hidden">Latest pages: </span>
      <span className="figure">{latest.statusCode}</span>
      <UrlText url={latest.url} />
    </button>
  );
  return (
    <Popover label="Latest pages" align="end" trigger={trigger}>
      <ul className="feed pick-list">
        {documents.map(({ url, statusCode, title }) => (
          <li key={url}>
            <button type="button" className="row" onClick={() => inspect(url)}>
              <StatusBadge status={statusCode} />
              <span className="grow row">
                <UrlText url={url} />
              </span>
              <span className="grow truncate muted">{title}</span>
            </button>
          </li>
        ))}
      </ul>
    </Popover>
  );
}
