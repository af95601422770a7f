import { SearchX } from 'lucide-react';
import { characterCount, fitToWidth, SNIPPET_FONT_PX, textWidth } from '../../../shared/audit/text-width.ts';
import { readableUrl } from '../../app/format.ts';
import { useApiQuery } from '../../app/queries.ts';
import type { InspectorProps } from '../../app/registry.ts';
import { Facts } from '../../components/layout.tsx';
import { Callout, EmptyState, Loaded } from '../../components/states.tsx';

function measure(text: string | undefined, fontPx: number, limitPx: number): string {
  if (!text) return 'Missing';
  const width = textWidth(text, fontPx);
  return `${characterCount(text)} characters, ${width} of ${limitPx} px${width > limitPx ? ': cut off' : ''}`;
}

export function SearchPreview({ crawlId, url }: InspectorProps) {
  const config = useApiQuery('settings.get', {}).data;
  return (
    <Loaded query={useApiQuery('inspector.details', { crawlId, url })}>
      {(details) => {
        if (!details?.facts || !details.internal || details.observation?.statusCode !== 200)
          return (
            <EmptyState title="No search result" icon={SearchX}>
              Only the site’s own HTML pages that answer 200 have one.
            </EmptyState>
          );
        if (!config) return null;
        const [title, description] = [details.facts.titles[0], details.facts.descriptions[0]];
        const { titleMaxPixels, descriptionMaxPixels } = config;
        const { host, pathname } = new URL(url);
        return (
          <div className="inspector-page search-preview">
            <figure className="snippet" aria-label="Search result preview">
              <p className="truncate small muted">
                {[host, ...readableUrl(pathname).split('/')].filter(Boolean).join(' › ')}
              </p>
              <p className="snippet-title" dir="auto">
                {fitToWidth(title || details.facts.h1s[0] || host, SNIPPET_FONT_PX.title, titleMaxPixels)}
              </p>
              <p className="snippet-text" dir="auto">
                {description ? (
                  fitToWidth(description, SNIPPET_FONT_PX.description, descriptionMaxPixels)
                ) : (
                  <em>Without a description, the search engine picks some text from the page.</em>
                )}
              </p>
            </figure>
            <div className="stack">
              {details.page?.indexable === false && (
                <Callout tone="amber">This page is not indexable, so it will not be listed.</Callout>
              )}
              <Facts
                facts={[
                  ['Title', measure(title, SNIPPET_FONT_PX.title, titleMaxPixels)],
                  ['Description', measure(description, SNIPPET_FONT_PX.description, descriptionMaxPixels)],
                ]}
              />
              <p className="field-hint">An estimate for a desktop. Search engines often reword both.</p>
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}
