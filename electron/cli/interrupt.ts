import { SiteloupeError } from '../../shared/errors.ts';
import { EXIT } from './exit-codes.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** A launcher such as npm passes on a Ctrl-C that the terminal has already sent to this process too. */
const ECHO_MS = 500;

/** Runs `work` with a signal that Ctrl-C aborts. A second Ctrl-C ends the process without waiting. */
export async function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const interrupt = () => {
    firstAt ??= performance.now();
    if (performance.now() - firstAt > ECHO_MS) process.exit(EXIT.incomplete);
    controller.abort(new SiteloupeError('cancelled', 'Stopped before the end.'));
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
