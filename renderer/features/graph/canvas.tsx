import cytoscape, { type Core, type EventObjectNode } from 'cytoscape';
import {
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import { inspected } from '../../app/navigation.ts';
import type { Drawing } from './drawing.ts';
import { elementsOf } from './elements.ts';
import { place } from './layout.ts';
import { stylesheet, token } from './stylesheet.ts';

export interface CanvasHandle {
  fit(): void;
  zoomBy(factor: number): void;
  png(): Promise<Blob | undefined>;
}

interface CanvasProps {
  ref: Ref<CanvasHandle>;
  drawing: Drawing;
  /** Differs for another section or page. While it stays, fresh data keeps the user's zoom. */
  subject: string;
  description: string;
  chosen: string | undefined;
  pointed: string | null;
  onPoint(id: string | null): void;
  onActivate(id: string): void;
  onDoubleClick(id: string): void;
}

const MARGIN = 20;
const LARGEST_FIT = 1.15;
const READABLE_ZOOM = 0.9;
const RESIZE_DELAY_MS = 120;
const darkMode = matchMedia('(prefers-color-scheme: dark)');

function watchTheme(changed: () => void) {
  darkMode.addEventListener('change', changed);
  return () => darkMode.removeEventListener('change', changed);
}

function fit(cy: Core) {
  cy.fit(undefined, MARGIN);
  if (cy.zoom() > LARGEST_FIT) cy.zoom(LARGEST_FIT).center();
}

/** The inspector leaves too little height to read the whole picture, so the chosen node's part of it is shown. */
function frame(cy: Core, chosen: string | undefined) {
  fit(cy);
  if (!inspected.get() || cy.zoom() >= READABLE_ZOOM) return;
  cy.zoom(READABLE_ZOOM).center();
  const node = cy.getElementById(chosen ?? '');
  if (node.nonempty()) cy.panBy({ x: 0, y: cy.height() / 2 - node.renderedPosition().y });
}

export function Canvas({ ref, drawing, subject, description, chosen, pointed, ...handlers }: CanvasProps) {
  const container = useRef<HTMLDivElement>(null);
  const [cy, setCy] = useState<Core | null>(null);
  const [size, setSize] = useState<[width: number, height: number] | null>(null);
  const movedIn = useRef<string | null>(null);
  const dark = useSyncExternalStore(watchTheme, () => darkMode.matches);
  const handle = useEffectEvent((name: keyof typeof handlers, { target }: EventObjectNode) =>
    handlers[name](target.id()),
  );
  const reframe = useEffectEvent((drawn: Core) => frame(drawn, chosen));
  const leave = useEffectEvent(() => handlers.onPoint(null));
  const moved = useEffectEvent(() => {
    movedIn.current = `${subject} ${drawing.layout}`;
  });

  useEffect(() => {
    const element = container.current;
    if (!element) return;
    const created = cytoscape({
      container: element,
      minZoom: 0.2,
      maxZoom: 3,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    // Cytoscape takes any two quick taps for a double one, also those on a section and on a page that it opened to.
    let tapped: string[] = [];
    created.on('tap', '.item', (event) => {
      tapped = [event.target.id(), ...tapped].slice(0, 2);
      handle('onActivate', event);
    });
    created.on('dbltap', '.page', (event) => tapped[0] === tapped[1] && handle('onDoubleClick', event));
    created.on('mouseover', '.item', (event) => handle('onPoint', event));
    created.on('mouseout', '.item', () => leave());
    created.on('dragpan scrollzoom pinchzoom', () => moved());
    const measure = () => {
      const [width, height] = [element.clientWidth, element.clientHeight];
      // Opening the inspector must not rearrange what the user has just clicked on.
      setSize((old) =>
        old?.[0] === width && (inspected.get() || old[1] === height) ? old : [width, height],
      );
      created.resize();
      if (!inspected.get() && movedIn.current === null) fit(created);
      const cut = (created.$('.chosen').renderedBoundingBox().y2 || 0) + MARGIN - height;
      if (cut > 0) created.panBy({ x: 0, y: -cut });
    };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const observer = new ResizeObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(measure, RESIZE_DELAY_MS);
    });
    observer.observe(element);
    measure();
    setCy(created);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
      created.destroy();
    };
  }, []);

  const placement = useMemo(
    () => size && place(drawing, Math.max(200, size[0] - 2 * MARGIN), Math.max(200, size[1] - 2 * MARGIN)),
    [drawing, size],
  );
  // Colours are read from the theme, so `dark` renews them
  const look = useMemo(
    () => placement && { elements: elementsOf(drawing, placement), style: stylesheet() },
    [drawing, placement, dark],
  );

  useEffect(() => {
    if (!cy || !look) return;
    cy.elements().remove();
    cy.style(look.style);
    // Weak connections are most of a dense view and show only for the node pointed at, so they are added then.
    cy.add(look.elements.filter(({ classes }) => !classes?.includes('weak')));
    if (movedIn.current === `${subject} ${drawing.layout}`) return;
    movedIn.current = null;
    reframe(cy);
  }, [cy, look, subject, drawing.layout]);

  useEffect(() => {
    if (!cy || !look) return;
    cy.batch(() => {
      cy.elements().removeClass('chosen lit dimmed');
      if (chosen) cy.getElementById(chosen).addClass('chosen');
      const node = cy.getElementById(pointed ?? '');
      if (node.empty()) return;
      cy.add(
        look.elements.filter(
          ({ data }) => [data.source, data.target].includes(pointed) && !cy.hasElementWithId(String(data.id)),
        ),
      );
      node.connectedEdges().addClass('lit');
      cy.elements('.item, edge').difference(node.closedNeighborhood()).addClass('dimmed');
    });
  }, [cy, look, chosen, pointed]);

  useImperativeHandle(ref, () => ({
    fit() {
      movedIn.current = null;
      if (cy) fit(cy);
    },
    zoomBy(factor) {
      movedIn.current = `${subject} ${drawing.layout}`;
      cy?.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
    },
    png: async () => cy?.png({ output: 'blob-promise', full: true, scale: 2, bg: token('--surface') }),
  }));

  return (
    <div
      ref={container}
      className="graph-canvas"
      role="img"
      aria-label={description}
      data-pointing={pointed !== null}
    />
  );
}
