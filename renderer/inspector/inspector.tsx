import './inspector.css';
import { ArrowLeft, Ellipsis, SearchX, X } from 'lucide-react';
import { type ComponentType, useState } from 'react';
import { z } from 'zod';
import type { UrlDetails } from '../../shared/api/inspector.ts';
import { closeInspector, type Inspected, inspected, useInspected } from '../app/navigation.ts';
import { usePreference } from '../app/preferences.ts';
import { useApiQuery } from '../app/queries.ts';
import { actionsFor, contributed, type InspectorProps, type RowAction } from '../app/registry.ts';
import { useCrawlOrNull } from '../app/state.ts';
import { toastError } from '../app/toasts.ts';
import { VerdictBadge } from '../components/badge.tsx';
import { Button, IconButton } from '../components/button.tsx';
import { Menu } from '../components/menu.tsx';
import { Boundary, EmptyState, Loaded } from '../components/states.tsx';
import { Tabs } from '../components/tabs.tsx';
import { UrlText } from '../components/url-text.tsx';
import { Details } from './details.tsx';
import { Evidence } from './evidence.tsx';
import { Chain, Headers } from './exchange.tsx';
import { hasOnlyOwnLinks, Inlinks, Outlinks } from './link-tabs.tsx';
import { Source } from './source.tsx';
import { Splitter } from './splitter.tsx';
import type { TabProps } from './tab-props.ts';

const heightSchema = z.number();

interface Tab {
  id: string;
  title: string;
  order: number;
  Body: ComponentType<TabProps> | ComponentType<InspectorProps>;
  count?(details: UrlDetails): number | undefined;
}

const TABS: Tab[] = [
  { id: 'details', title: 'Details', order: 10, Body: Details },
  {
    id: 'inlinks',
    title: 'Inlinks',
    order: 20,
    Body: Inlinks,
    count: (details) => (hasOnlyOwnLinks(details) ? undefined : details.inlinks.count),
  },
  { id: 'outlinks', title: 'Outlinks', order: 30, Body: Outlinks, count: ({ outlinks }) => outlinks.count },
  {
    id: 'redirects',
    title: 'Redirects',
    order: 40,
    Body: Chain,
    count: ({ chain }) => chain.length - 1 || undefined,
  },
  { id: 'headers', title: 'Headers', order: 50, Body: Headers },
  { id: 'evidence', title: 'Evidence', order: 60, Body: Evidence },
  { id: 'source', title: 'Source', order: 70, Body: Source },
];

function Actions({ crawlId, url, from }: InspectorProps) {
  const target = { crawlId, url, urls: [url], from };
  const runner = (action: RowAction) => () => Promise.resolve(action.run(target)).catch(toastError);
  const actions = actionsFor(target).map((action) => ({ ...action, run: runner(action) }));
  const more = actions.filter(({ button }) => !button);
  return (
    <>
      {actions
        .filter(({ button }) => button)
        .map(({ label, button, icon, run }) => (
          <Button key={label} size="compact" variant="ghost" icon={icon} title={label} onClick={run}>
            {button}
          </Button>
        ))}
      {more.length > 0 && (
        <Menu
          align="end"
          trigger={<IconButton label="More actions" icon={Ellipsis} size="compact" />}
          items={more}
        />
      )}
    </>
  );
}

function Pane({ crawlId, subject }: { crawlId: number; subject: Inspected }) {
  const query = useApiQuery('inspector.details', { crawlId, url: subject.url }, { keepPrevious: true });
  const [tabId, setTabId] = useState(subject.tab ?? 'details');
  // Subjects reached from within the inspector can be walked back; one chosen outside it starts afresh.
  const [walk, setWalk] = useState({ subject, back: [] as Inspected[] });
  if (walk.subject !== subject) {
    setWalk({ subject, back: [] });
    if (subject.tab) setTabId(subject.tab);
  }

  function go(next: Inspected, back = [...walk.back, { ...subject, tab: tabId }]) {
    setWalk({ subject: next, back });
    setTabId(next.tab ?? 'details');
    inspected.set(next);
  }

  const details = query.data;
  const previous = walk.back.at(-1);
  const tabs: Tab[] = [...TABS, ...contributed((feature) => feature.inspectorTabs)];
  const tab = tabs.find(({ id }) => id === tabId);
  return (
    <>
      <div className="row inspector-header">
        {previous && (
          <IconButton
            label="Back in the inspector"
            icon={ArrowLeft}
            size="compact"
            onClick={() => go(previous, walk.back.slice(0, -1))}
          />
        )}
        <h2 className="row">
          <UrlText url={subject.url} />
        </h2>
        {details?.verdict && <VerdictBadge verdict={details.verdict} />}
        <span className="grow" />
        <div className="row inspector-actions">
          <Actions crawlId={crawlId} {...subject} />
          <IconButton label="Close inspector" icon={X} size="compact" onClick={closeInspector} />
        </div>
      </div>
      <Tabs
        label="About this URL"
        value={tabId}
        onChange={setTabId}
        options={tabs
          .sort((a, b) => a.order - b.order)
          .map(({ id, title, count }) => ({ value: id, label: title, count: details && count?.(details) }))}
      >
        <Boundary key={tabId}>
          <Loaded query={query}>
            {(found) =>
              found && tab ? (
                <tab.Body crawlId={crawlId} {...subject} details={found} go={go} />
              ) : (
                <EmptyState title="Not in this crawl" icon={SearchX}>
                  This crawl has not come across this URL.
                </EmptyState>
              )
            }
          </Loaded>
        </Boundary>
      </Tabs>
    </>
  );
}

export function Inspector() {
  const subject = useInspected();
  const crawl = useCrawlOrNull();
  const [height, setHeight] = usePreference('inspector.height', heightSchema, Math.round(innerHeight * 0.39));
  if (!subject || !crawl) return null;
  return (
    <section className="inspector" aria-label="Inspector" style={{ height }}>
      <Splitter height={height} onChange={setHeight} />
      <Boundary>
        <Pane crawlId={crawl.id} subject={subject} />
      </Boundary>
    </section>
  );
}
