import type { CrawlProgress } from '../../shared/crawl.ts';
import { plural } from '../../shared/words.ts';
import { note, printable } from './terminal.ts';

export interface ProgressDisplay {
  update(progress: CrawlProgress): void;
  /** Prints lines above the bar. */
  log(...lines: string[]): void;
  /** Removes the bar for good. */
  end(): void;
}

/** A log has no bar, but its reader wants a sign of life. */
const LOG_EVERY_MS = 10_000;

function describe({ state, done, queued, pages, errors, urlsPerSecond, waiting }: CrawlProgress): string {
  if (state === 'analysing') return `${plural(pages, 'page')}, judging links`;
  const counts = `${done.toLocaleString('en')} of ${plural(done + queued, 'URL')}`;
  const pace = waiting ?? `${Math.round(urlsPerSecond)}/s`;
  return printable(`${counts}, ${plural(pages, 'page')}, ${plural(errors, 'error')}, ${pace}`);
}

function progressLog(): ProgressDisplay {
  let lastAt = performance.now();
  return {
    update(progress) {
      if (performance.now() - lastAt < LOG_EVERY_MS) return;
      lastAt = performance.now();
      note(describe(progress));
    },
    log: note,
    end() {},
  };
}

async function progressBar(): Promise<ProgressDisplay> {
  const { Presets, SingleBar } = await import('cli-progress');
  const bar = new SingleBar(
    {
      stream: process.stderr,
      format: '{bar} {text}',
      barsize: 20,
      clearOnComplete: true,
      // Cuts the line to the terminal's width, where the default would switch its wrapping off.
      linewrap: true,
      forceRedraw: true,
    },
    Presets.shades_classic,
  );
  bar.start(1, 0, { text: 'Starting' });
  return {
    update(progress) {
      if (!bar.isActive) return;
      bar.setTotal(Math.max(1, progress.done + progress.queued));
      bar.update(progress.done, { text: describe(progress) });
    },
    log(...lines) {
      process.stderr.cursorTo(0);
      process.stderr.clearLine(1);
      note(...lines);
    },
    end: () => bar.stop(),
  };
}

export async function showProgress(): Promise<ProgressDisplay> {
  return process.stderr.isTTY && process.env.TERM !== 'dumb' ? progressBar() : progressLog();
}
