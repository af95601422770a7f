import { Bot, ChevronDown, FolderOpen, History, List, Pencil, Plus, Trash2 } from 'lucide-react';
import { closeInspector } from '../app/navigation.ts';
import { appState, defaultCrawl, showCrawl, useCrawlOrNull, useProject } from '../app/state.ts';
import { Button } from '../components/button.tsx';
import { Menu, type MenuEntry } from '../components/menu.tsx';
import logo from '../logo.svg?no-inline';
import { openListDialog } from '../start/list-dialog.tsx';
import { closeProject, deleteProject, openProject, renameProject } from '../start/projects.ts';
import { openAssistantDialog } from './assistant-dialog.tsx';
import { crawlName, crawlTitle, lookOf } from './crawl-words.ts';

const RECENT_SHOWN = 6;

export function ProjectMenu() {
  const project = useProject();
  const others = (appState.get()?.recent ?? []).filter(
    ({ path, missing }) => !missing && path !== project?.path,
  );
  const items: MenuEntry[] = [
    { label: project ? 'New project' : 'Back to the start', icon: Plus, run: closeProject },
    { label: 'Open a project…', icon: FolderOpen, run: () => openProject() },
    { label: 'Check a list of URLs…', icon: List, run: () => openListDialog() },
    { label: 'Connect an assistant…', icon: Bot, run: openAssistantDialog },
    project !== null && 'separator',
    project !== null && { label: 'Rename…', icon: Pencil, run: () => renameProject(project) },
    project !== null && { label: 'Delete…', icon: Trash2, danger: true, run: () => deleteProject(project) },
    others.length > 0 && 'separator',
    others.length > 0 && { heading: 'Recent projects' },
    ...others.slice(0, RECENT_SHOWN).map(({ name, path, failed }) => ({
      label: name,
      hint: failed ? 'Crawl failed' : undefined,
      run: () => openProject(path),
    })),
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

export function CrawlMenu() {
  const crawls = useProject()?.crawls ?? [];
  const shown = useCrawlOrNull();
  if (!shown || crawls.length < 2) return null;
  const items = crawls.map((crawl) => ({
    label: crawlTitle(crawl),
    hint: lookOf(crawl).label,
    checked: crawl.id === shown.id,
    run() {
      closeInspector();
      showCrawl(crawl.id);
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
