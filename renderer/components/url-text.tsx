import { readableUrl } from '../app/format.ts';
import { useCrawlOrNull } from '../app/state.ts';

const TAIL_LENGTH = 16;
const SHORTEST_HEAD = 5;
const LONGEST_SHOWN = 400;

/** The origin whose URLs are shown as paths. */
export function useSiteOrigin(): string | undefined {
  const crawl = useCrawlOrNull();
  return /^https?:\/\/[^/]+/.exec(crawl?.site[0] ?? crawl?.starts[0] ?? '')?.[0];
}

/** One line that loses its middle when it does not fit. `full` keeps the origin of an internal URL. */
export function UrlText({ url, full = false }: { url: string; full?: boolean }) {
  const origin = useSiteOrigin();
  const letters = [...readableUrl(url, full ? undefined : origin)];
  const cut = letters.length > TAIL_LENGTH + SHORTEST_HEAD ? letters.length - TAIL_LENGTH : 0;
  const head = letters.slice(0, Math.min(cut, LONGEST_SHOWN)).join('');
  return (
    <span className="url" title={url}>
      {head && <span className="url-head">{head}</span>}
      <span className="url-tail">
        <bdi dir="ltr">{letters.slice(cut).join('')}</bdi>
      </span>
    </span>
  );
}
