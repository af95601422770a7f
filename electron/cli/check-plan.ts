import { existsSync } from 'node:fs';
import { PLAN_REASONS, type PlanEntry, type PlanSummary, RULE_SERVERS } from '../../shared/api/plan.ts';
import type { Config } from '../../shared/config.ts';
import { SiteloupeError } from '../../shared/errors.ts';
import type { Row } from '../../shared/table.ts';
import { scratchProject } from '../engine/library/scratch-project.ts';
import { exportRules } from '../engine/plan/export-rules.ts';
import { planSummary, projectSite, storePlan } from '../engine/plan/plan-store.ts';
import { planTask } from '../engine/plan/plan-task.ts';
import { listColumns, type PlanOptions, readPlan } from '../engine/plan/read-plan.ts';
import { exportReport } from '../engine/report/export.ts';
import { iterateRows } from '../engine/report/read.ts';
import { watchCrawl } from './crawl-session.ts';
import { EXIT } from './exit-codes.ts';
import { withProject } from './project-file.ts';
import { plural, print, printJson } from './terminal.ts';
import { readUserFile } from './user-file.ts';

export interface RedirectsFlags {
  project?: string;
  base?: string;
  columns?: string;
  out?: string;
  nginx?: string;
  apache?: string;
  json?: boolean;
  verbose?: boolean;
}

const LISTED = 20;
const VIEW = { report: 'redirect-plan' };

function columnsOf(text: string | undefined): PlanOptions['columns'] {
  if (text === undefined) return undefined;
  const [old, expected, ...more] = text
    .split(',')
    .map((name) => (/^\s*\d+\s*$/.test(name) ? Number(name) - 1 : name.trim()));
  if (old !== undefined && expected !== undefined && more.length === 0) return [old, expected];
  throw new SiteloupeError('input', `--columns needs two headings or numbers, such as 1,3, not "${text}".`);
}

async function entriesOf(plan: string, { project, base, columns }: RedirectsFlags): Promise<PlanEntry[]> {
  const bytes = await readUserFile(plan, 'redirects');
  const site =
    project !== undefined && existsSync(project) ? await withProject(project, projectSite) : undefined;
  const reading = await readPlan(plan, bytes, { base, columns: columnsOf(columns), projectSite: site });
  if (reading.type === 'plan') return reading.entries;
  throw new SiteloupeError(
    'input',
    reading.type === 'which-columns'
      ? `It is not clear which columns of ${plan} hold the old and the expected URLs, since there are addresses in ${listColumns(reading.columns)}; name the two with --columns OLD,EXPECTED.`
      : `Line ${reading.line} of ${plan} has the path ${reading.path} without a host; name the site with --base https://example.com.`,
  );
}

function rowLine({ line, old_url, expected_url, final_url, final_status, hops, detail }: Row): string {
  const got = [
    final_status,
    hops ? `at ${final_url} after ${plural(Number(hops), 'hop')}` : null,
    detail && `(${detail})`,
  ];
  const seen = got.filter(Boolean).join(' ');
  return `  line ${line}: ${old_url || '(empty)'} -> ${expected_url || '(empty)'}${seen && `; got ${seen}`}`;
}

function failureLines(reasons: PlanSummary['reasons'], rows: Row[], limit: number): string[] {
  return reasons
    .filter(({ reason }) => reason !== 'ok')
    .flatMap(({ reason, count }) => [
      `${reason} (${plural(count, 'row')}): ${PLAN_REASONS[reason]}`,
      ...rows
        .filter((row) => row.reason === reason)
        .slice(0, limit)
        .map(rowLine),
      ...(count > limit ? [`  and ${plural(count - limit, 'more row')}, which --verbose lists`] : []),
      '',
    ]);
}

export async function checkPlan(plan: string, config: Config, flags: RedirectsFlags): Promise<void> {
  const entries = await entriesOf(plan, flags);
  const task = planTask(entries, config);
  const place =
    flags.project === undefined ? scratchProject() : { file: flags.project, keep() {}, remove() {} };
  try {
    const { id: crawlId, state } = await watchCrawl(place.file, task, { onStop: place.keep });
    await withProject(place.file, async (db) => {
      storePlan(db, crawlId, entries);
      const rows = [...iterateRows(db, crawlId, VIEW)];
      const passed = rows.filter((row) => row.passed).length;
      const failed = rows.length - passed;
      if (state !== 'finished') process.exitCode = EXIT.incomplete;
      else if (failed > 0) process.exitCode = EXIT.failed;
      const failures = failureLines(
        planSummary(db, crawlId)?.reasons ?? [],
        rows,
        flags.verbose ? rows.length : LISTED,
      );
      await (flags.json
        ? printJson({ crawl: crawlId, passed, failed, rows })
        : print([
            ...failures,
            `Checked ${plural(rows.length, 'planned redirect')}: ${passed} passed, ${failed} failed.`,
          ]));
      if (flags.out !== undefined) await exportReport(db, { crawlId, view: VIEW, out: flags.out });
      for (const server of RULE_SERVERS) {
        const out = flags[server];
        if (out !== undefined) await exportRules(db, crawlId, server, out);
      }
    });
  } finally {
    place.remove();
  }
}
