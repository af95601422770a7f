import { openDialog } from '../app/dialogs.ts';
import { useApiQuery } from '../app/queries.ts';
import { Dialog } from '../components/dialog.tsx';
import { TextArea } from '../components/fields.tsx';
import { Facts } from '../components/layout.tsx';
import { Loaded } from '../components/states.tsx';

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
