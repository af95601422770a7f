import { BadgeCheck, History } from 'lucide-react';
import type { Contributions } from '../../app/registry.ts';
import { currentCrawl } from '../../app/state.ts';
import { openCrawls } from './crawls-dialog.tsx';
import { canVerify, verifyFixes } from './verify.tsx';

export const contributions: Contributions = {
  commands: [
    { title: 'Verify fixes', icon: BadgeCheck, when: canVerify, run: verifyFixes },
    { title: 'Delete old crawls…', icon: History, when: () => currentCrawl() !== null, run: openCrawls },
  ],
};
