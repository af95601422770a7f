import { useState } from 'react';
import type { PlanColumn, PlanEntry } from '../../../shared/api/plan.ts';
import { api } from '../../app/api.ts';
import { askInDialog } from '../../app/dialogs.ts';
import { pickUpload, type Upload } from '../../app/files.ts';
import { navigate } from '../../app/navigation.ts';
import { appState } from '../../app/state.ts';
import { showNewestCrawl } from '../../app/sync.ts';
import { toastError } from '../../app/toasts.ts';
import { Button } from '../../components/button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Field, Select } from '../../components/fields.tsx';
import { askText } from '../../components/questions.tsx';

type Columns = [old: number, expected: number];

function ColumnsDialog({ columns, answer }: { columns: PlanColumn[]; answer(chosen: Columns | null): void }) {
  const [old, setOld] = useState(String(columns[0]?.index));
  const [expected, setExpected] = useState(String(columns[1]?.index));
  const options = columns.map(({ index, label, example }) => ({
    value: String(index),
    label: `${label}: ${example.slice(0, 60)}`,
  }));
  const footer = (
    <>
      <Button onClick={() => answer(null)}>Cancel</Button>
      <Button
        variant="primary"
        disabled={old === expected}
        onClick={() => answer([Number(old), Number(expected)])}
      >
        Check the plan
      </Button>
    </>
  );
  return (
    <Dialog
      title="Which columns are the plan?"
      description="The headings do not say which addresses are the old ones and which the new."
      width={520}
      onClose={() => answer(null)}
      footer={footer}
    >
      <Field label="Old URLs">
        <Select value={old} options={options} onChange={setOld} />
      </Field>
      <Field label="Expected URLs">
        <Select value={expected} options={options} onChange={setExpected} />
      </Field>
    </Dialog>
  );
}

export async function checkEntries(entries: PlanEntry[]) {
  await api.call('plan.start', { entries });
  await showNewestCrawl();
  navigate('redirect-plan');
}

/** Reads a plan, asks what it leaves open, and starts checking it. Throws what the engine refuses. */
export async function importPlan(
  file: Upload,
  known: { columns?: Columns; base?: string } = {},
): Promise<void> {
  const inProject = Boolean(appState.get()?.project);
  const reading = await api.call('plan.read', { file, inProject, ...known });
  if (reading.type === 'which-columns') {
    const columns = await askInDialog<Columns | null>((answer) => (
      <ColumnsDialog columns={reading.columns} answer={answer} />
    ));
    if (columns) await importPlan(file, { ...known, columns });
  } else if (reading.type === 'which-site') {
    const hint = `Line ${reading.line} has ${reading.path} without a host.`;
    const base = await askText({
      title: 'Which site is the plan for?',
      label: 'Site',
      hint,
      action: 'Check the plan',
    });
    if (base !== null) await importPlan(file, { ...known, base });
  } else {
    if (!inProject) await api.call('project.create', { name: file.name.replace(/(?<=.)\.\w+$/, '') });
    await checkEntries(reading.entries);
  }
}

export async function pickPlan() {
  const file = await pickUpload('.csv,.tsv,.txt,.xlsx');
  if (file) await importPlan(file).catch(toastError);
}
