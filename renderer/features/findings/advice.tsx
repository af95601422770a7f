import type { CheckResult } from '../../../shared/audit/results.ts';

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
          <dd>{check.howToFix}</dd>
        </div>
      )}
    </dl>
  );
}
