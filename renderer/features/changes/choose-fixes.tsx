import { textOrNull } from '../../../shared/table.ts';
import './changes.css';
import { useState } from 'react';
import type { ListedFix } from '../../../shared/api/audit.ts';
import type { VerifyChoice } from '../../../shared/api/history.ts';
import { isAtLeast, SEVERITIES } from '../../../shared/audit/check-ids.ts';
import type { Row } from '../../../shared/table.ts';
import { formatCount, plural } from '../../app/format.ts';
import { useApiQuery } from '../../app/queries.ts';
import { useCrawl } from '../../app/state.ts';
import { Button } from '../../components/button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Checkbox } from '../../components/fields.tsx';
import { SeverityBadge } from '../../components/severity.tsx';
import { Loaded } from '../../components/states.tsx';
import { UrlText } from '../../components/url-text.tsx';

type Fix = NonNullable<VerifyChoice['fixes']>[number];

/** A line of the list. `more` is set on the line that stands for all the fixes of a check, when the short list lacks some. */
interface Line {
  key: string;
  row: Row;
  fix: Fix;
  more?: number;
}

function linesOf({ row, more }: ListedFix): Line[] {
  const check = String(row.check);
  const fix = { check, target: textOrNull(row.target), template: textOrNull(row.template) };
  const own = { key: JSON.stringify([fix, row.region]), row, fix };
  return more > 0 ? [own, { key: check, row, fix: { check }, more }] : [own];
}

const isSerious = ({ row }: Line) =>
  SEVERITIES.some((severity) => severity === row.severity && isAtLeast(severity, 'medium'));

function LineLabel({ row, more }: Pick<Line, 'row' | 'more'>) {
  return (
    <span className="row grow">
      <span className="truncate">
        {more ? `This kind of fix everywhere (${formatCount(more)} more)` : row.action}
      </span>{' '}
      <span className="row grow muted">
        {!more && typeof row.target === 'string' && <UrlText url={row.target} />}
      </span>{' '}
      {!more && <span className="count">{plural(Number(row.pages_affected), 'page')}</span>}{' '}
      <SeverityBadge severity={row.severity} />
    </span>
  );
}

export function ChooseFixes({ onVerify, close }: { onVerify(choice: VerifyChoice): unknown; close(): void }) {
  const query = useApiQuery('audit.fixes', { crawlId: useCrawl().id });
  const lines = query.data?.flatMap(linesOf) ?? [];
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const isTicked = (line: Line) => ticks[line.key] ?? isSerious(line);
  const ticked = lines.filter(isTicked);

  function verify() {
    close();
    onVerify({ fixes: ticked.map(({ fix }) => fix) });
  }

  const footer = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" disabled={ticked.length === 0} onClick={verify}>
        Verify
      </Button>
    </>
  );
  return (
    <Dialog
      title="Choose what to verify"
      description="Only the pages and links that the ticked fixes concern are fetched again."
      width={720}
      onClose={close}
      footer={footer}
    >
      <Loaded query={query}>
        {() =>
          lines.length === 0 ? (
            <p className="muted">The fix list is empty.</p>
          ) : (
            <>
              <Checkbox
                label="Every fix"
                checked={ticked.length === lines.length || (ticked.length > 0 && 'mixed')}
                onChange={(on) => setTicks(Object.fromEntries(lines.map(({ key }) => [key, on])))}
              />
              <ul className="verify-choices" aria-label="Fixes">
                {lines.map((line) => (
                  <li key={line.key}>
                    <Checkbox
                      label={<LineLabel row={line.row} more={line.more} />}
                      checked={isTicked(line)}
                      onChange={(on) => setTicks({ ...ticks, [line.key]: on })}
                    />
                  </li>
                ))}
              </ul>
            </>
          )
        }
      </Loaded>
    </Dialog>
  );
}
