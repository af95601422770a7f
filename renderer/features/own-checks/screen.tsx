import { ListChecks } from 'lucide-react';
import type { Screen } from '../../app/registry.ts';

export const screen: Screen = {
  id: 'own-checks',
  title: 'Own checks',
  icon: ListChecks,
  order: 316,
  needsCrawl: true,
  load: () => import('./body.tsx').then((module) => module.Body),
};
