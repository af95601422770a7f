import { useState } from 'react';
import type { PlanColumn, PlanEntry } from '../../../shared/api/plan.ts';
import { api } from '../../app/api.ts';
import { openDialog } from '../../app/dialogs.ts';
import type { Upload } from '../../app/files.ts';
import { navigate } from '../../app/navigation.ts';
import { appState, chosenCrawlId } from '../../app/state.ts';
import { refreshAppState } from '../../app/sync.ts';
import { Button } from '../../components/button.tsx';
import { askText, Dialog } from '../../components/dialog.tsx';
import { Field, Select } from '../../components/fields.tsx';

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

const askColumns = (columns: PlanColumn[]) =>
  new Promise<Columns | null>((resolve) =>
    openDialog((close) => (
      <ColumnsDialog
        columns={columns}
        answer={(chosen) => {
          close();
          resolve(chosen);
        }}
      />
    )),
  );

export async function checkEntries(entries: PlanEntry[]) {
  await api.call('plan.start', { entries });
  chosenCrawlId.set(null);
  await refreshAppState();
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
    const columns = await askColumns(reading.columns);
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
