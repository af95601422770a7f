import { ListFilter } from 'lucide-react';
import type { Screen } from '../../app/registry.ts';

export const screen: Screen = {
  id: 'rules',
  title: 'Rules',
  icon: ListFilter,
  order: 310,
  needsCrawl: false,
  load: () => import('./body.tsx').then((module) => module.Body),
};
