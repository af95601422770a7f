import { Activity } from 'lucide-react';
import type { Contributions } from '../../app/registry.ts';
import { currentCrawl } from '../../app/state.ts';
import { checkEverything, runDueWork, watchInBackground } from './watching.ts';

watchInBackground();

export const contributions: Contributions = {
  commands: [
    {
      title: 'Visit the monitor’s due pages',
      icon: Activity,
      when: () => Boolean(currentCrawl()),
      run: () => runDueWork(true),
    },
    {
      title: 'Check everything now',
      icon: Activity,
      when: () => Boolean(currentCrawl()),
      run: checkEverything,
    },
  ],
};
