import { Copy } from 'lucide-react';
import { is } from '../../../shared/table.ts';
import { copyText } from '../../app/files.ts';
import { sentenceCase } from '../../app/format.ts';
import { showView } from '../../app/navigation.ts';
import { useApiQuery } from '../../app/queries.ts';
import type { InspectorProps } from '../../app/registry.ts';
import { Badge } from '../../components/badge.tsx';
import { IconButton, LinkButton } from '../../components/button.tsx';
import { SeverityBadge } from '../../components/severity.tsx';
import { Callout, EmptyState, Loaded } from '../../components/states.tsx';
import { UrlLink } from '../../components/url-text.tsx';

const useUrlAudit = ({ crawlId, url }: InspectorProps) =>
  useApiQuery('audit.url', { crawlId, url: url.replace(/#(?![/!]).*/s, '') });

export function Suggestion({ crawlId, url }: InspectorProps) {
  const suggestion = useUrlAudit({ crawlId, url }).data?.suggestion;
  const verdict = useApiQuery('inspector.details', { crawlId, url }).data?.verdict;
  if (!suggestion) return null;
  return (
    <div className="inspector-lead">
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
        <UrlLink url={suggestion} />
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
