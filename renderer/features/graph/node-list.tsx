import { ChevronRight, Crosshair } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import type { GraphNode } from '../../../shared/api/graph.ts';
import { formatCount } from '../../app/format.ts';
import { Badge } from '../../components/badge.tsx';
import { IconButton } from '../../components/button.tsx';
import { UrlText } from '../../components/url-text.tsx';
import { countOf, type DrawnNode, nameOf } from './drawing.ts';

interface NodeListProps {
  nodes: DrawnNode[];
  chosen: string | undefined;
  onPoint(id: string | null): void;
  onActivate(id: string): void;
  onFocusPage(id: string): void;
}

function headingOf({ place, external, kind }: GraphNode): string {
  if (place === 'inside') return kind === 'section' ? 'Sections' : 'Pages';
  if (place === 'outside') return external ? 'External domains' : 'Elsewhere on the site';
  return { centre: 'In focus', path: 'On the path', inlink: 'Linked from', outlink: 'Links to' }[place];
}

export function Swatch({ colour, shape = 'section' }: { colour: string; shape?: string }) {
  return <span className={`graph-swatch ${shape}`} style={{ background: `var(${colour})` }} />;
}

function moveFocus(event: KeyboardEvent<HTMLButtonElement>) {
  const rows = [...document.querySelectorAll<HTMLElement>('.graph-row-main')];
  const at = rows.indexOf(event.currentTarget);
  const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  rows[next]?.focus();
}

/** Everything on the canvas, for the keyboard and for screen readers. */
export function NodeList({ nodes, chosen, onPoint, onActivate, onFocusPage }: NodeListProps) {
  const sections = nodes.filter(({ node }) => headingOf(node) === 'Sections');
  const headings = new Set([...sections, ...nodes].map(({ node }) => headingOf(node)));
  return [...headings].map((heading) => (
    <div key={heading} className="graph-group">
      <h2>{heading}</h2>
      <ul aria-label={heading}>
        {nodes
          .filter(({ node }) => headingOf(node) === heading)
          .map(({ node, colour }) => (
            <li key={node.id} className="graph-row" data-chosen={node.id === chosen}>
              <button
                type="button"
                className="graph-row-main row grow"
                aria-current={node.id === chosen}
                onClick={() => onActivate(node.id)}
                onKeyDown={moveFocus}
                onFocus={(event) => event.target.matches(':focus-visible') && onPoint(node.id)}
                onBlur={() => onPoint(null)}
                onMouseMove={() => onPoint(node.id)}
                onMouseLeave={() => onPoint(null)}
              >
                <Swatch colour={colour} shape={node.external ? 'external' : node.kind} />
                <span className="grow row graph-row-name">
                  {node.home ? nameOf(node) : <UrlText url={node.label} full />}
                </span>{' '}
                <span className="row graph-row-counts">
                  {node.verdicts.broken > 0 && (
                    <Badge tone="red">
                      {node.kind === 'page' ? 'Broken' : `${formatCount(node.verdicts.broken)} broken`}
                    </Badge>
                  )}{' '}
                  <span className="muted small figure">{countOf(node)}</span>
                  {node.kind === 'section' && <ChevronRight className="muted" />}
                </span>
              </button>
              {node.kind === 'page' && node.place !== 'centre' && (
                <IconButton
                  label={`Focus on ${nameOf(node)}`}
                  icon={Crosshair}
                  size="compact"
                  onClick={() => onFocusPage(node.id)}
                />
              )}
            </li>
          ))}
      </ul>
    </div>
  ));
}
