import { FileText } from 'lucide-react';
import type { Screen } from '../../app/registry.ts';

export const screen: Screen = {
  id: 'pages',
  title: 'Pages',
  icon: FileText,
  order: 110,
  needsCrawl: true,
  reports: ['pages'],
  count: { report: 'pages' },
  load: () => import('./body.tsx').then((module) => module.Body),
};
