import { Activity } from 'lucide-react';
import type { Screen } from '../../app/registry.ts';
import { UNREAD_ALERTS } from './watching.ts';

export const screen: Screen = {
  id: 'monitor',
  title: 'Monitor',
  icon: Activity,
  order: 220,
  needsCrawl: true,
  segmented: true,
  reports: ['monitor-events', 'monitor-pages'],
  count: UNREAD_ALERTS,
  load: () => import('./body.tsx').then((module) => module.Body),
};
