import { ArrowLeft, ArrowRight, Pause, Play, RotateCw, Search, Square } from 'lucide-react';
import { crawlAgain, pauseCrawl, resumableCrawl, resumeCrawl, stopCrawl } from '../app/crawl-control.ts';
import { formatCount, MOD_KEY } from '../app/format.ts';
import { goBack, goForward, trail } from '../app/navigation.ts';
import { isUnderWay, useProgress, useSiteCrawl } from '../app/state.ts';
import { useStore } from '../app/store.ts';
import { Button, IconButton } from '../components/button.tsx';
import { ProgressBar } from '../components/states.tsx';
import { StartForm } from '../start/start-form.tsx';
import { openPalette } from './palette.tsx';
import { CrawlMenu, ProjectMenu } from './top-menus.tsx';

function CrawlControls() {
  const progress = useProgress();
  const crawl = useSiteCrawl();
  const active = progress && isUnderWay(progress) ? progress : null;
  const total = active ? active.done + active.queued : 0;
  const analysing = active?.state === 'analysing';
  return (
    <>
      <StartForm current={crawl?.starts.length === 1 ? crawl.starts[0] : ''} disabled={active !== null} />
      {active && (
        <div className="row crawl-progress">
          <ProgressBar label="Crawl progress" done={active.done} total={analysing ? null : total} />
          <span className="count">
            {formatCount(active.done)} / {formatCount(total)}
          </span>
        </div>
      )}
      {active?.state === 'running' && (
        <Button icon={Pause} onClick={pauseCrawl}>
          Pause
        </Button>
      )}
      {resumableCrawl() !== null && (
        <Button variant="primary" icon={Play} onClick={resumeCrawl}>
          Resume
        </Button>
      )}
      {active && !analysing && (
        <Button icon={Square} onClick={stopCrawl}>
          Stop
        </Button>
      )}
      {!active && crawl && !crawl.checksPlan && (
        <IconButton label="Crawl again" icon={RotateCw} onClick={crawlAgain} />
      )}
    </>
  );
}

export function TopBar() {
  const { back, forward } = useStore(trail);
  return (
    <header className="top-bar">
      <div className="top-corner">
        <ProjectMenu />
      </div>
      <div className="top-history">
        <IconButton label="Back" icon={ArrowLeft} disabled={back.length === 0} onClick={goBack} />
        <IconButton label="Forward" icon={ArrowRight} disabled={forward.length === 0} onClick={goForward} />
      </div>
      <CrawlControls />
      <span className="grow" />
      <CrawlMenu />
      <Button variant="ghost" icon={Search} title="Commands and URL search" onClick={openPalette}>
        Go to
        <kbd>{MOD_KEY}K</kbd>
      </Button>
    </header>
  );
}
