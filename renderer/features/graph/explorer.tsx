import { ImageDown, Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { type FocusView, type GraphView, INVALID_URLS, type WhatIf } from '../../../shared/api/graph.ts';
import { is } from '../../../shared/table.ts';
import { formatCount, plural, readableUrl } from '../../app/format.ts';
import { inspect, showView, useInspected } from '../../app/navigation.ts';
import { useProject } from '../../app/state.ts';
import { toastError } from '../../app/toasts.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useSiteOrigin } from '../../components/url-text.tsx';
import { Canvas, type CanvasHandle } from './canvas.tsx';
import { ClickPath } from './click-path.tsx';
import { draw } from './drawing.ts';
import { goTo } from './location.ts';
import { NodeFacts, SiteFacts } from './node-facts.tsx';
import { NodeList, Swatch } from './node-list.tsx';
import type { Options } from './options.ts';
import { savePicture } from './picture.ts';
import { WhatIfPanel } from './what-if.tsx';

const ZOOM_STEP = 1.3;
const TABS = [
  { value: 'contents', label: 'Contents' },
  { value: 'what-if', label: 'What if' },
] as const;

function FocusSummary({ view }: { view: FocusView }) {
  return (
    <div className="graph-focus stack">
      <p>
        Linked from {plural(view.inlinks, 'page')}; links to {plural(view.outlinks, 'URL')}.
      </p>
      {view.path.length > 0 ? (
        <ClickPath path={view.path} />
      ) : (
        <p>No chain of clicks leads here from the start page.</p>
      )}
    </div>
  );
}

export function Explorer({ view, options }: { view: GraphView | FocusView; options: Options }) {
  const canvas = useRef<CanvasHandle>(null);
  const list = useRef<HTMLDivElement>(null);
  const project = useProject();
  const origin = useSiteOrigin();
  const [tab, setTab] = useState<(typeof TABS)[number]['value']>('contents');
  const [pointed, setPointed] = useState<string | null>(null);
  const [whatIf, setWhatIf] = useState<WhatIf>();
  const drawing = useMemo(() => draw(view, options, whatIf), [view, options, whatIf]);
  const focus = 'path' in view ? view : null;
  const selected = useInspected()?.url.split('#')[0];
  const chosen = view.nodes.find(({ kind, url }) => kind === 'page' && url === (selected ?? focus?.url))?.id;
  const nodeOf = (id: string | null) => view.nodes.find((node) => node.id === id);

  // What is selected elsewhere, such as in the inspector's lists, is brought into the picture.
  const reveal = useEffectEvent((url: string) => chosen === undefined && goTo({ url }));
  useEffect(() => {
    if (selected) reveal(selected);
  }, [selected]);

  /** The row that has the keyboard is about to go, so the list takes it. */
  function leave(to: Parameters<typeof goTo>[0]) {
    if (list.current?.contains(document.activeElement)) list.current.focus();
    setPointed(null);
    goTo(to);
  }

  function activate(id: string) {
    const node = nodeOf(id);
    if (!node) return;
    if (node.kind === 'section') leave({ section: id });
    else if (node.url) inspect(node.url);
    else if (focus) inspect(focus.url, { tab: { inlink: 'inlinks', outlink: 'outlinks' }[id] });
    else if (node.label === INVALID_URLS) {
      showView({
        report: 'broken-links',
        filters: [is('reason', 'invalid-url')],
      });
    } else if (node.kind === 'domain') {
      showView({ report: 'links', filters: [is('link_domain', node.label)] });
    } else if (node.external) showView({ report: 'external-domains' });
    else leave({});
  }

  async function exportPng() {
    const image = await canvas.current?.png();
    if (image) await savePicture(image, drawing.legend, `${project?.name ?? 'site'}-graph.png`);
  }

  const focusOn = (id: string) => leave({ url: nodeOf(id)?.url ?? undefined });
  const all = drawing.connections.length;
  const strong = drawing.connections.filter((connection) => connection.strong).length;
  const pointedNode = nodeOf(pointed);
  return (
    <div className="graph-explorer">
      <div className="graph-stage">
        <Canvas
          ref={canvas}
          drawing={drawing}
          subject={focus?.url ?? view.trail.at(-1)?.id ?? ''}
          description={`Link graph of ${plural(drawing.nodes.length, 'node')} and ${plural(all, 'connection')}. The Contents list names each node.`}
          chosen={chosen}
          pointed={pointed}
          onPoint={setPointed}
          onActivate={activate}
          onDoubleClick={focusOn}
        />
        <div className="graph-foot row">
          <div className="grow small">
            <ul className="graph-legend" aria-label="Legend">
              {drawing.legend.map(({ label, colour }) => (
                <li key={label}>
                  <Swatch colour={colour} /> <span className="truncate">{label}</span>
                </li>
              ))}
            </ul>
            <p className="muted truncate">
              {strong < all
                ? `The ${formatCount(strong)} strongest of ${plural(all, 'connection')}; point at a node for more.`
                : `${plural(all, 'connection')}.`}{' '}
              ● section ■ page ◆ external
            </p>
          </div>
          <IconButton label="Zoom out" icon={ZoomOut} onClick={() => canvas.current?.zoomBy(1 / ZOOM_STEP)} />
          <IconButton label="Zoom in" icon={ZoomIn} onClick={() => canvas.current?.zoomBy(ZOOM_STEP)} />
          <IconButton label="Zoom to fit" icon={Maximize} onClick={() => canvas.current?.fit()} />
          <Button icon={ImageDown} aria-label="Export PNG" onClick={() => exportPng().catch(toastError)}>
            PNG
          </Button>
        </div>
      </div>
      <div className="graph-side">
        <Tabs label="Graph tools" value={tab} options={TABS} onChange={(next) => setTab(next)}>
          {tab === 'what-if' ? (
            <WhatIfPanel
              result={whatIf}
              onResult={setWhatIf}
              suggested={readableUrl(focus?.url ?? '', origin)}
            />
          ) : (
            <>
              <div ref={list} className="graph-list" tabIndex={-1}>
                {focus && <FocusSummary view={focus} />}
                <NodeList
                  nodes={drawing.nodes}
                  chosen={chosen}
                  onPoint={setPointed}
                  onActivate={activate}
                  onFocusPage={focusOn}
                />
              </div>
              {!selected && (
                <div className="graph-facts small">
                  {pointedNode ? (
                    <NodeFacts node={pointedNode} view={view} menus={options.menus} />
                  ) : (
                    <SiteFacts site={view.site} />
                  )}
                </div>
              )}
            </>
          )}
        </Tabs>
      </div>
    </div>
  );
}
