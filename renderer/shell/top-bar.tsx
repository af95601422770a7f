import {
  ArrowLeft,
  ArrowRight,
  ChevronDown,
  FolderOpen,
  History,
  List,
  Pause,
  Pencil,
  Play,
  Plus,
  RotateCw,
  Search,
  Square,
  Trash2,
} from 'lucide-react';
import { crawlAgain, pauseCrawl, resumableCrawl, resumeCrawl, stopCrawl } from '../app/crawl-control.ts';
import { formatCount, MOD_KEY } from '../app/format.ts';
import { closeInspector, goBack, goForward, trail } from '../app/navigation.ts';
import {
  appState,
  chosenCrawlId,
  defaultCrawl,
  isUnderWay,
  useCrawlOrNull,
  useProgress,
  useProject,
  useSiteCrawl,
} from '../app/state.ts';
import { useStore } from '../app/store.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Menu, type MenuEntry } from '../components/menu.tsx';
import { ProgressBar } from '../components/states.tsx';
import logo from '../logo.svg?no-inline';
import { openListDialog } from '../start/list-dialog.tsx';
import { closeProject, deleteProject, openProject, renameProject } from '../start/projects.ts';
import { StartForm } from '../start/start-form.tsx';
import { crawlName, crawlTitle, STATE_LOOKS } from './crawl-words.ts';
import { openPalette } from './palette.tsx';

const RECENT_SHOWN = 6;

function ProjectMenu() {
  const project = useProject();
  const others = (appState.get()?.recent ?? []).filter(
    ({ path, missing }) => !missing && path !== project?.path,
  );
  const items: MenuEntry[] = [
    { label: project ? 'New project' : 'Back to the start', icon: Plus, run: closeProject },
    { label: 'Open a project…', icon: FolderOpen, run: () => openProject() },
    { label: 'Check a list of URLs…', icon: List, run: () => openListDialog() },
    project !== null && 'separator',
    project !== null && { label: 'Rename…', icon: Pencil, run: () => renameProject(project) },
    project !== null && { label: 'Delete…', icon: Trash2, danger: true, run: () => deleteProject(project) },
    others.length > 0 && 'separator',
    others.length > 0 && { heading: 'Recent projects' },
    ...others.slice(0, RECENT_SHOWN).map(({ name, path }) => ({ label: name, run: () => openProject(path) })),
  ];
  const name = project?.name ?? 'New project';
  const trigger = (
    <button type="button" className="project-menu row" aria-label={`Project: ${name}`} title={project?.path}>
      <img src={logo} alt="" width="18" height="18" />
      <strong className="truncate">{name}</strong>
      <ChevronDown className="muted" />
    </button>
  );
  return <Menu trigger={trigger} items={items} />;
}

function CrawlMenu() {
  const crawls = useProject()?.crawls ?? [];
  const shown = useCrawlOrNull();
  if (!shown || crawls.length < 2) return null;
  const items = crawls.map((crawl) => ({
    label: crawlTitle(crawl),
    hint: STATE_LOOKS[crawl.state].label,
    checked: crawl.id === shown.id,
    run() {
      closeInspector();
      chosenCrawlId.set(crawl === defaultCrawl() ? null : crawl.id);
    },
  }));
  const older = shown.id < (defaultCrawl()?.id ?? 0);
  const trigger = (
    <Button variant={older ? 'plain' : 'ghost'} icon={History} title="Switch crawl">
      {crawlName(shown)}
      {older && ' (older)'}
      <ChevronDown />
    </Button>
  );
  return <Menu trigger={trigger} items={items} align="end" />;
}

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
