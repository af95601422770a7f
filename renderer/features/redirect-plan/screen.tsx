import { Signpost } from 'lucide-react';
import type { Screen } from '../../app/registry.ts';

export const screen: Screen = {
  id: 'redirect-plan',
  title: 'Redirect plan',
  icon: Signpost,
  order: 240,
  needsCrawl: false,
  reports: ['redirect-plan'],
  load: () => import('./body.tsx').then((module) => module.Body),
};
