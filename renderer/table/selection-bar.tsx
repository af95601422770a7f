import { Copy } from 'lucide-react';
import { formatCount } from '../app/format.ts';
import { Button } from '../components/button.tsx';
import type { rowCommands } from './row-commands.ts';
import type { Selection } from './use-selection.ts';

export function SelectionBar({
  selection,
  commands,
}: {
  selection: Selection;
  commands: ReturnType<typeof rowCommands>;
}) {
  return (
    <div className="row table-tools" role="toolbar" aria-label="Selected rows">
      <strong className="figure selected-count">{formatCount(selection.size)} selected</strong>
      {commands
        .actions()
        .filter(({ bulk }) => bulk)
        .map(({ label, icon, run }) => (
          <Button key={label} icon={icon} onClick={run}>
            {label}
          </Button>
        ))}
      <Button icon={Copy} onClick={commands.copy}>
        Copy rows
      </Button>
      <Button variant="ghost" onClick={selection.clear}>
        Clear
      </Button>
    </div>
  );
}
