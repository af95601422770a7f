import type { CheckResult } from '../../../shared/audit/results.ts';
import { navigate } from '../../app/navigation.ts';
import { LinkButton } from '../../components/button.tsx';

const MENDED_BY_A_LINK = ['orphan-page', 'deep-page'];

export function Advice({ check }: { check: CheckResult }) {
  return (
    <dl className="advice">
      {check.why && (
        <div>
          <dt>Why it matters</dt>
          <dd>{check.why}</dd>
        </div>
      )}
      {check.howToFix && (
        <div>
          <dt>How to fix it</dt>
          <dd>
            {check.howToFix}{' '}
            {MENDED_BY_A_LINK.includes(check.id) && (
              <LinkButton onClick={() => navigate('link-proposals')}>See which links to add</LinkButton>
            )}
          </dd>
        </div>
      )}
    </dl>
  );
}
