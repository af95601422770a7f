import { Signpost } from 'lucide-react';
import { pickUpload } from '../../app/files.ts';
import type { Contributions } from '../../app/registry.ts';
import { toastError } from '../../app/toasts.ts';
import { importPlan } from './import-plan.tsx';

export async function pickPlan() {
  const file = await pickUpload('.csv,.tsv,.txt,.xlsx');
  if (file) await importPlan(file).catch(toastError);
}

export const contributions: Contributions = {
  commands: [{ title: 'Check a redirect plan…', icon: Signpost, run: pickPlan }],
};
