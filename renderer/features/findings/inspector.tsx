import { Copy, SearchX } from 'lucide-react';
import { characterCount, fitToWidth, SNIPPET_FONT_PX, textWidth } from '../../../shared/audit/text-width.ts';
import { copyText } from '../../app/files.ts';
import { readableUrl, sentenceCase } from '../../app/format.ts';
import { inspect, showView } from '../../app/navigation.ts';
import { useApiQuery } from '../../app/queries.ts';
import type { InspectorProps } from '../../app/registry.ts';
import { Badge } from '../../components/badge.tsx';
import { IconButton, LinkButton } from '../../components/button.tsx';
import { Facts } from '../../components/layout.tsx';
import { SeverityBadge } from '../../components/severity.tsx';
import { Callout, EmptyState, Loaded } from '../../components/states.tsx';
import { UrlText } from '../../components/url-text.tsx';
import { is } from '../../table/row-links.ts';

const useUrlAudit = ({ crawlId, url }: InspectorProps) =>
  useApiQuery('audit.url', { crawlId, url: url.replace(/#(?![/!]).*/s, '') });

export function Suggestion({ crawlId, url }: InspectorProps) {
  const suggestion = useUrlAudit({ crawlId, url }).data?.suggestion;
  const verdict = useApiQuery('inspector.details', { crawlId, url }).data?.verdict;
  if (!suggestion) return null;
  return (
    <div className="url-suggestion">
      <Callout
        action={
          <IconButton
            label="Copy the suggested address"
            icon={Copy}
            size="compact"
            onClick={() => copyText(suggestion)}
          />
        }
      >
        {verdict === 'ok' ? 'Link instead to: ' : 'Probably meant: '}
        <LinkButton onClick={() => inspect(suggestion)}>
          <UrlText url={suggestion} />
        </LinkButton>
      </Callout>
    </div>
  );
}

export function UrlFindings(subject: InspectorProps) {
  return (
    <Loaded query={useUrlAudit(subject)}>
      {({ findings }) =>
        findings.length === 0 ? (
          <EmptyState title="No findings for this URL" />
        ) : (
          <div className="inspector-page">
            <ul className="url-findings" aria-label="Findings of this URL">
              {findings.map(({ check, title, severity, detail, status }) => (
                <li key={check}>
                  <SeverityBadge severity={severity} />
                  <span className="wrap-anywhere">
                    <LinkButton
                      onClick={() => showView({ report: 'findings', filters: [is('check', check)] })}
                    >
                      {title}
                    </LinkButton>{' '}
                    {status !== 'open' && <Badge>{sentenceCase(status)}</Badge>}{' '}
                    <span className="muted">{detail}</span>
                  </span>
                </li>
              ))}
            </ul>
          </div>
        )
      }
    </Loaded>
  );
}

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
