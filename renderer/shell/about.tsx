import type { ReactNode } from 'react';
import { openDialog } from '../app/dialogs.ts';
import { MOD_KEY } from '../app/format.ts';
import { useApiQuery } from '../app/queries.ts';
import { Dialog } from '../components/dialog.tsx';
import { TextArea } from '../components/fields.tsx';
import { Facts } from '../components/layout.tsx';
import { Loaded } from '../components/states.tsx';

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

function About({ onClose }: { onClose(): void }) {
  const about = useApiQuery('app.about', {}, { live: false });
  return (
    <Dialog
      title="About Siteloupe"
      description="Site audits that end in a short list of fixes."
      width={600}
      onClose={onClose}
    >
      <Loaded query={about}>
        {({ version, logFile, licences }) => (
          <>
            <Facts
              facts={[
                ['Version', version],
                ['Licence', 'MIT'],
                ['Log file', logFile],
              ]}
            />
            <TextArea className="mono" aria-label="Licences" rows={12} readOnly value={licences} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

export const openAbout = () => openDialog((close) => <About onClose={close} />);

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
