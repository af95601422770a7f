import { ArrowRight } from 'lucide-react';
import {
  FATES,
  type Fate,
  type PreviewList,
  type PreviewRow,
  type RulesPreview,
} from '../../../shared/api/rules.ts';
import { formatCount, plural } from '../../app/format.ts';
import { inspect } from '../../app/navigation.ts';
import { LinkButton } from '../../components/button.tsx';
import { Callout } from '../../components/states.tsx';
import { UrlText } from '../../components/url-text.tsx';
import { same } from '../settings/change-settings.ts';

const LOOKS: Record<Fate, { label: string; about: string }> = {
  kept: { label: 'Kept', about: 'Requested as usual' },
  checked: {
    label: 'Checked only',
    about: 'Requested, but outside an allow list, so its links are not followed',
  },
  skipped: { label: 'Skipped by a rule', about: 'Never requested' },
  unreached: { label: 'No longer reached', about: 'Only pages that are no longer crawled link to it' },
  rewritten: { label: 'Rewritten', about: 'Another URL is requested in its place' },
  barred: { label: 'Left out anyway', about: 'robots.txt or a setting keeps it out, whatever the rules' },
};

export const REQUESTED: Fate[] = ['kept', 'checked'];
export const DROPPED: Fate[] = ['skipped', 'unreached', 'rewritten'];

interface PanelProps {
  preview: RulesPreview;
  show: PreviewList;
  onShow(list: PreviewList): void;
  /** Absent when no more rows can be listed. */
  onMore?(): void;
}

function titleOf(show: PreviewList): string {
  if ('setting' in show) return 'Matched by this rule';
  const [first = 'kept', second] = show.fates;
  if (!second) return LOOKS[first].label;
  return REQUESTED.includes(first) ? 'Will be requested' : 'Will be dropped';
}

function Row({ row: { url, fate, becomes, why }, labelled }: { row: PreviewRow; labelled: boolean }) {
  return (
    <li>
      <button
        type="button"
        className={`preview-row fate-${fate}`}
        title={why ?? LOOKS[fate].about}
        onClick={() => inspect(url)}
      >
        <UrlText url={url} />
        {labelled && !becomes && <span className="preview-fate muted small">{LOOKS[fate].label}</span>}
        {becomes && (
          <span className="preview-becomes row muted">
            <ArrowRight aria-label="becomes" />
            <UrlText url={becomes} />
          </span>
        )}
      </button>
    </li>
  );
}

export function PreviewPanel({
  preview: { counts, rows, total, caveats },
  show,
  onShow,
  onMore,
}: PanelProps) {
  const sum = (fates: Fate[]) => fates.reduce((count, fate) => count + counts[fate], 0);
  const choose = (fates: Fate[]) => ({
    'aria-pressed': same(show, { fates }),
    onClick: () => onShow({ fates }),
  });
  const listed = (fate: Fate) => rows.filter((row) => row.fate === fate).length;
  const [commonest] = FATES.toSorted((a, b) => listed(b) - listed(a));
  const present = FATES.filter((fate) => counts[fate] > 0);
  return (
    <>
      <div className="preview-totals">
        <button type="button" {...choose(REQUESTED)}>
          <strong className="figure">{formatCount(sum(REQUESTED))}</strong>{' '}
          <span className="muted">requested</span>
        </button>
        <button type="button" {...choose(DROPPED)}>
          <strong className="figure">{formatCount(sum(DROPPED))}</strong>{' '}
          <span className="muted">dropped</span>
        </button>
      </div>
      <div className="preview-bar" aria-hidden="true">
        {present
          .filter((fate) => fate !== 'barred')
          .map((fate) => (
            <span key={fate} className={`fate-${fate}`} style={{ flexGrow: counts[fate] }} />
          ))}
      </div>
      <div>
        {present.map((fate) => (
          <button
            type="button"
            key={fate}
            className={`preview-row fate-${fate}`}
            title={LOOKS[fate].about}
            {...choose([fate])}
          >
            <span className="grow">{LOOKS[fate].label}</span>{' '}
            <span className="figure">{formatCount(counts[fate])}</span>
          </button>
        ))}
      </div>
      {caveats.length > 0 && (
        <Callout tone="grey">
          <span className="small">{caveats.join(' ')}</span>
        </Callout>
      )}
      <div className="preview-title row">
        <h3 className="grow">{titleOf(show)}</h3>
        <span className="count">{plural(total, 'URL')}</span>
      </div>
      <ul className="preview-rows" aria-label={titleOf(show)}>
        {rows.map((row) => (
          <Row key={row.url} row={row} labelled={row.fate !== commonest} />
        ))}
        {total === 0 && <li className="muted">None of the known URLs.</li>}
        {total > rows.length && (
          <li className="muted">
            {formatCount(total - rows.length)} more.{' '}
            {onMore && <LinkButton onClick={onMore}>Show more</LinkButton>}
          </li>
        )}
      </ul>
    </>
  );
}
