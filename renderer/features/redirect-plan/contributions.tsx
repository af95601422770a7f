import { Signpost } from 'lucide-react';
import type { Contributions } from '../../app/registry.ts';
import { pickPlan } from './import-plan.tsx';

export const contributions: Contributions = {
  commands: [{ title: 'Check a redirect plan…', icon: Signpost, run: pickPlan }],
};
