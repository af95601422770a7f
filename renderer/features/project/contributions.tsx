import {
  ArrowLeft,
  ArrowRight,
  Bot,
  Download,
  FolderOpen,
  Info,
  Keyboard,
  List,
  Pause,
  Play,
  Plus,
  RotateCw,
  Sparkles,
  Square,
} from 'lucide-react';
import {
  activeCrawl,
  crawlAgain,
  pauseCrawl,
  resumableCrawl,
  resumeCrawl,
  startDemo,
  stopCrawl,
} from '../../app/crawl-control.ts';
import { goBack, goForward, trail } from '../../app/navigation.ts';
import type { Contributions } from '../../app/registry.ts';
import { currentCrawl } from '../../app/state.ts';
import { openExport } from '../../export/open-export.tsx';
import { openAbout } from '../../shell/about.tsx';
import { openAssistantDialog } from '../../shell/assistant-dialog.tsx';
import { openShortcuts } from '../../shell/shortcut-list.tsx';
import { openListDialog } from '../../start/list-dialog.tsx';
import { closeProject, openProject } from '../../start/projects.ts';

const crawled = () => currentCrawl() !== null;
const idle = () => activeCrawl() === null;

export const contributions: Contributions = {
  commands: [
    { title: 'Export…', icon: Download, key: 'e', menu: 'export', when: crawled, run: () => openExport() },
    {
      title: 'Crawl again',
      icon: RotateCw,
      menu: 'crawl-again',
      when: () => crawled() && idle(),
      run: crawlAgain,
    },
    {
      title: 'Pause the crawl',
      icon: Pause,
      menu: 'pause-resume',
      when: () => activeCrawl()?.state === 'running',
      run: pauseCrawl,
    },
    {
      title: 'Resume the crawl',
      icon: Play,
      menu: 'pause-resume',
      when: () => resumableCrawl() !== null,
      run: resumeCrawl,
    },
    { title: 'Stop the crawl', icon: Square, key: '.', menu: 'stop', when: () => !idle(), run: stopCrawl },
    { title: 'Check a list of URLs…', icon: List, when: idle, run: () => openListDialog() },
    { title: 'Try the demo site', icon: Sparkles, when: idle, run: startDemo },
    { title: 'New project', icon: Plus, menu: 'new-project', run: closeProject },
    { title: 'Open a project…', icon: FolderOpen, key: 'o', menu: 'open-project', run: () => openProject() },
    { title: 'Back', icon: ArrowLeft, key: '[', when: () => trail.get().back.length > 0, run: goBack },
    {
      title: 'Forward',
      icon: ArrowRight,
      key: ']',
      when: () => trail.get().forward.length > 0,
      run: goForward,
    },
    { title: 'Connect an assistant…', icon: Bot, menu: 'assistant', run: openAssistantDialog },
    { title: 'Keyboard shortcuts', icon: Keyboard, key: '/', run: openShortcuts },
    { title: 'About Siteloupe', icon: Info, menu: 'about', run: openAbout },
  ],
};
