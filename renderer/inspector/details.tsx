import { Fragment, type ReactNode } from 'react';
import { is } from '../../shared/table.ts';
import { formatCount, formatSize, formatTime, plural, sentenceCase } from '../app/format.ts';
import { contributed } from '../app/registry.ts';
import { useCrawl } from '../app/state.ts';
import { StatusBadge } from '../components/badge.tsx';
import { LinkButton } from '../components/button.tsx';
import { CountLink } from '../components/count-link.tsx';
import { Facts } from '../components/layout.tsx';
import { Boundary, Callout } from '../components/states.tsx';
import { UrlText } from '../components/url-text.tsx';
import { textOf } from '../table/row-links.ts';
import type { TabProps } from './tab-props.ts';
import { useLink } from './use-link.ts';

function shown<Value>(value: Value | null | undefined, show: (value: Value) => ReactNode): ReactNode {
  return value === null || value === undefined ? null : show(value);
}

export function Details({ details, go, ...subject }: TabProps) {
  const { observation, evidence, facts, chain, inlinks, outlinks } = details;
  const page = details.page ?? {};
  const { link } = useLink(subject.crawlId, details, subject.link);
  const number = (column: string) => (typeof page[column] === 'number' ? formatCount(page[column]) : null);
  const address = (url: string) => (
    <LinkButton className="row" onClick={() => go({ url })}>
      <UrlText url={url} />
    </LinkButton>
  );
  const linkers =
    typeof page.inlinks === 'number' && page.pagerank !== null && !details.url.includes('#')
      ? page.inlinks
      : null;
  const { checksPlan } = useCrawl();
  const whyNot = textOf(page, 'indexability_reason');
  return (
    <div className="stack inspector-page">
      <p className="wrap-anywhere">
        {details.explanation}{' '}
        {evidence && (
          <span className="muted">
            {details.inherited ? 'Taken over from' : 'Checked'} {formatTime(evidence.at)}.
          </span>
        )}
      </p>
      {details.limits.length > 0 && (
        <Callout tone="amber">Only part of it was read: {details.limits.join(' ')}</Callout>
      )}
      <div className="inspector-facts">
        <div className="stack">
          <Facts
            facts={[
              ['Address', details.url],
              [
                'Found on',
                link && (
                  <span key="link" className="row">
                    {address(link.source)}
                    <LinkButton className="inspector-aside" onClick={() => go({ ...subject, tab: 'source' })}>
                      Show in source
                    </LinkButton>
                  </span>
                ),
              ],
              ['Written as', link && <code key="href">{link.href}</code>],
              ['Leads to', chain.length > 1 && shown(chain.at(-1)?.url, address)],
              ['Title', facts?.titles[0]],
              ['Description', facts?.descriptions[0]],
              ['H1', facts?.h1s[0]],
              ['Canonical', shown(textOf(page, 'canonical'), address)],
              ['Robots', textOf(page, 'robots')],
              [
                'Indexable',
                facts &&
                  typeof page.indexable === 'boolean' &&
                  (page.indexable ? 'Yes' : `No${whyNot ? `: ${sentenceCase(whyNot).toLowerCase()}` : ''}`),
              ],
            ]}
          />
          <Fragment key={subject.url}>
            {contributed((feature) => feature.inspectorSections).map(({ id, Body }) => (
              <Boundary key={id}>
                <Body {...subject} />
              </Boundary>
            ))}
          </Fragment>
        </div>
        <Facts
          facts={[
            ['Status', shown(observation?.statusCode, (status) => <StatusBadge status={status} />)],
            ['Type', observation?.contentType],
            ['Response', shown(observation?.responseMs, (ms) => `${formatCount(ms)} ms`)],
            ['Size', shown(observation?.transferBytes, formatSize)],
            ['Words', number('word_count')],
          ]}
        />
        {/* A plan's check reads no links and no sitemap of the site. */}
        {!checksPlan && (
          <Facts
            facts={[
              ['Depth', page.orphan ? 'Orphan' : number('depth')],
              [
                'Linked from',
                linkers !== null && (
                  <CountLink
                    key="from"
                    count={linkers}
                    view={{ report: 'pages', filters: [is('links_to', details.url)] }}
                  >
                    {plural(linkers, 'page')}
                  </CountLink>
                ),
              ],
              ['Links to it', linkers !== 0 && <CountLink key="in" {...inlinks} />],
              ['Links on it', outlinks.count > 0 && <CountLink key="out" {...outlinks} />],
              ['Rank', number('rank')],
              ['In sitemap', details.page && (page.in_sitemap ? 'Yes' : 'No')],
            ]}
          />
        )}
      </div>
    </div>
  );
}
