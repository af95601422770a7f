import { Signpost } from 'lucide-react';
import type { Contributions } from '../../app/registry.ts';
import { pickPlan } from './import-plan.tsx';
import { PlanResult } from './plan-result.tsx';

export const contributions: Contributions = {
  inspectorSections: [{ id: 'plan-result', order: 1, Body: PlanResult }],
  commands: [{ title: 'Check a redirect plan…', icon: Signpost, run: pickPlan }],
};
