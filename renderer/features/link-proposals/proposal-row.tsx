import { ChevronDown } from 'lucide-react';
import type { Movement } from '../../../shared/api/graph.ts';
import { formatCount, plural, readableUrl } from '../../app/format.ts';
import { IconButton } from '../../components/button.tsx';
import { Checkbox } from '../../components/fields.tsx';
import { Menu } from '../../components/menu.tsx';
import { UrlLink, useSiteOrigin } from '../../components/url-text.tsx';
import type { Choice } from './choices.ts';

interface RowProps extends Choice {
  metric: string | null;
  /** What all the ticked links would do to its page. */
  movement: Movement | undefined;
  onChange(change: { from?: string; wanted?: boolean }): void;
}

export function ProposalRow({ proposal, source, wanted, metric, movement, onChange }: RowProps) {
  const origin = useSiteOrigin();
  const { url, title, depth, traffic, brings, sources } = proposal;
  const path = readableUrl(url, origin);
  const others = sources.map((other) => ({
    label: other.title ?? readableUrl(other.url, origin),
    hint: `${plural(other.depth, 'click')} · rank ${other.score}`,
    checked: other === source,
    run: () => onChange({ from: other.url }),
  }));
  const effect = wanted ? movement : undefined;
  return (
    <tr data-wanted={wanted}>
      <td>
        <Checkbox
          aria-label={`Propose a link to ${path}`}
          checked={wanted}
          onChange={(on) => onChange({ wanted: on })}
        />
      </td>
      <td>
        <p className="truncate" title={title ?? undefined}>
          {source.text || 'No title'}
        </p>
        <UrlLink url={url} />
        {brings > 0 && source === sources[0] && (
          <p className="muted small">Brings {plural(brings, 'more page')} within reach.</p>
        )}
      </td>
      {metric && <td className="figure">{formatCount(traffic ?? 0)}</td>}
      <td>
        <div className="row">
          <div className="grow">
            <p className="truncate" title={source.title ?? undefined}>
              {source.title ?? 'No title'}
            </p>
            <UrlLink url={source.url} />
            <p className="muted small">{source.why}</p>
          </div>
          {others.length > 1 && (
            <Menu
              align="end"
              trigger={<IconButton label={`Other pages to link ${path} from`} icon={ChevronDown} />}
              items={[{ heading: 'Link it from' }, ...others]}
            />
          )}
        </div>
      </td>
      <td className="figure">
        {depth ?? 'Orphan'}
        {effect && (
          <>
            {' '}
            → <strong>{effect.depth[1]}</strong>
          </>
        )}
      </td>
      <td className="figure">
        {effect && (
          <>
            {effect.score[0]} → <strong>{effect.score[1]}</strong>
          </>
        )}
      </td>
    </tr>
  );
}
