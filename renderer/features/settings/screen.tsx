import { Settings } from 'lucide-react';
import type { Screen } from '../../app/registry.ts';

export const screen: Screen = {
  id: 'settings',
  title: 'Settings',
  icon: Settings,
  order: 320,
  needsCrawl: false,
  load: () => import('./body.tsx').then((module) => module.Body),
};
