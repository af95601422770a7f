import { execFile } from 'node:child_process';
import type { SchedulerName } from '../../../../shared/api/monitor.ts';
import { codeOf, messageOf, SiteloupeError } from '../../../../shared/errors.ts';

export interface ScheduledJob {
  /** Letters and digits, which name the job to the system. */
  id: string;
  description: string;
  /** The program and its arguments. */
  command: string[];
  /** The variables that the job would lack. Task Scheduler cannot set any, and gives it those of the account. */
  environment: Record<string, string>;
}

/** The system's service that starts programs for this user. Adding replaces a job with the same id. */
export interface Scheduler {
  name: SchedulerName;
  add(job: ScheduledJob): Promise<void>;
  remove(id: string): Promise<void>;
  has(id: string): Promise<boolean>;
}

export interface ToolResult {
  ok: boolean;
  stdout: Buffer;
  /** What it said on stderr. */
  complaint: string;
}

/** Runs a scheduler's own program, with no shell. */
export function runTool(program: string, args: string[], input?: Buffer): Promise<ToolResult> {
  return new Promise((resolve, reject) => {
    const options = { encoding: 'buffer', windowsHide: true, timeout: 30_000 } as const;
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      if (codeOf(error) === 'ENOENT')
        reject(new SiteloupeError('input', `This computer has no “${program}”, which a schedule needs.`));
      else resolve({ ok: !error, stdout, complaint: String(stderr).trim() || messageOf(error) });
    });
    // A program that ends without reading has its exit code to say why.
    child.stdin?.on('error', () => {}).end(input);
  });
}

export function requireOk(scheduler: string, { ok, complaint }: ToolResult): void {
  if (!ok)
    throw new SiteloupeError('incomplete', `${scheduler} refused to change the schedule: ${complaint}`);
}
