import { Copy } from 'lucide-react';
import { useState } from 'react';
import { openDialog } from '../app/dialogs.ts';
import { copyText } from '../app/files.ts';
import { useApiQuery } from '../app/queries.ts';
import { useProject } from '../app/state.ts';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { Checkbox, TextArea } from '../components/fields.tsx';
import { Loaded } from '../components/states.tsx';

function AssistantDialog({ onClose }: { onClose(): void }) {
  const project = useProject();
  const [wantsAll, setWantsAll] = useState(false);
  const allProjects = wantsAll || project === null;
  const setUp = useApiQuery('app.assistant', { allProjects }, { live: false });
  return (
    <Dialog
      title="Connect an assistant"
      description="An assistant that speaks MCP can crawl, read the findings, verify fixes and export. Paste this into its list of MCP servers."
      width={680}
      onClose={onClose}
    >
      {project && (
        <Checkbox
          label={`All projects, not only ${project.name}`}
          checked={wantsAll}
          onChange={setWantsAll}
        />
      )}
      <Loaded query={setUp}>
        {({ configuration, folder }) => (
          <>
            <TextArea className="mono" aria-label="Configuration" rows={17} readOnly value={configuration} />
            <p className="muted wrap-anywhere">
              It writes its files in {folder}. What it reads, your notes included, goes to the assistant’s
              provider.
            </p>
            <div className="row">
              <Button variant="primary" icon={Copy} onClick={() => copyText(configuration)}>
                Copy the configuration
              </Button>
            </div>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

export const openAssistantDialog = () => openDialog((close) => <AssistantDialog onClose={close} />);
