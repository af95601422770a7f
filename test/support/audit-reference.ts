import { thresholdsOf } from '../../electron/engine/analysis/audit/reference.ts';
import { CATEGORIES, CHECKS } from '../../electron/engine/analysis/audit/registry.ts';
import { HEALTH_FORMULA } from '../../shared/audit/health.ts';
import { parseConfig } from '../../shared/config.ts';

/** The text of docs/reference/checks.md. */
export function checksReference(): string {
  const defaults = parseConfig();
  const sections = CATEGORIES.map((category) => {
    const rows = CHECKS.filter((check) => check.category === category).map((check) => {
      const flags = thresholdsOf(check, defaults).map((flag) => ` \`${flag}\``);
      return `| \`${check.id}\` | ${check.severity} | **${check.title}.** ${check.summary}${flags.join('')} | ${check.why} | ${check.howToFix} |`;
    });
    const head =
      '| Check | Severity | Finds | Why it matters | How to fix it |\n| --- | --- | --- | --- | --- |';
    return `## ${category}\n\n${head}\n${rows.join('\n')}\n`;
  });
  const weights = Object.entries(HEALTH_FORMULA.weights).map(
    ([severity, weight]) => `| ${severity} | ${weight} |`,
  );
  return `<!-- biome-ignore-all format: generated from electron/engine/analysis/audit by "npx vitest run test/analysis/audit-registry.test.ts -u" -->

# Checks

The ${CHECKS.length} checks, with their default severities and thresholds. [The audit](audit.md) says how to change them and how to read the results.

${sections.join('\n')}
## Health score

\`${HEALTH_FORMULA.expression}\`

${HEALTH_FORMULA.explanation}

| Severity | Weight |
| --- | --- |
${weights.join('\n')}
`;
}
