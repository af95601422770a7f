import { ScanSearch } from 'lucide-react';
import type { Screen } from '../../app/registry.ts';

export const screen: Screen = {
  id: 'extraction',
  title: 'Extraction',
  icon: ScanSearch,
  order: 315,
  needsCrawl: false,
  load: () => import('./body.tsx').then((module) => module.Body),
};
