import type { ReactNode } from 'react';
import { openDialog } from '../app/dialogs.ts';
import { MOD_KEY } from '../app/format.ts';
import { Dialog } from '../components/dialog.tsx';
import { Facts } from '../components/layout.tsx';

const SHORTCUTS: [what: string, keys: string][] = [
  ['Commands and URL search', `${MOD_KEY}K`],
  ['Export', `${MOD_KEY}E`],
  ['Search the table', `${MOD_KEY}F`],
  ['Settings', `${MOD_KEY},`],
  ['Back, forward', `${MOD_KEY}[  ${MOD_KEY}]`],
  ['Move through rows', '↑  ↓  Home  End'],
  ['Extend the selection', 'Shift+↑  Shift+↓'],
  ['Select all, copy as cells', `${MOD_KEY}A  ${MOD_KEY}C`],
  ['Open, close a group', '→  ←'],
  ['Open, close the inspector', 'Enter  Esc'],
  ['Resize a column, from its heading', 'Shift+←  Shift+→'],
];

export function openShortcuts() {
  const facts = SHORTCUTS.map(([what, keys]): [string, ReactNode] => [
    what,
    <span key={what} className="row">
      {keys.split('  ').map((key) => (
        <kbd key={key}>{key}</kbd>
      ))}
    </span>,
  ]);
  openDialog((close) => (
    <Dialog title="Keyboard shortcuts" width={480} onClose={close}>
      <Facts facts={facts} />
    </Dialog>
  ));
}
