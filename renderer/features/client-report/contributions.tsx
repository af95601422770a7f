import { FileText } from 'lucide-react';
import type { Contributions } from '../../app/registry.ts';
import { currentCrawl } from '../../app/state.ts';
import { ClientReportButton, openClientReport } from './open.tsx';
import { OtherFiles } from './other-files.tsx';

export const contributions: Contributions = {
  commands: [
    { title: 'Client report…', icon: FileText, when: () => Boolean(currentCrawl()), run: openClientReport },
  ],
  exportExtras: [
    {
      id: 'deliverables',
      order: 10,
      Body: ({ close }) => (
        <OtherFiles label="Or the whole audit" onSaved={close}>
          <ClientReportButton onOpen={close} />
        </OtherFiles>
      ),
    },
  ],
};
