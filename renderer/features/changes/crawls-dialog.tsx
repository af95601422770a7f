import { Trash2 } from 'lucide-react';
import type { CrawlInfo } from '../../../shared/crawl.ts';
import { api } from '../../app/api.ts';
import { openDialog } from '../../app/dialogs.ts';
import { formatSize } from '../../app/format.ts';
import { useApiMutation } from '../../app/queries.ts';
import { chosenCrawlId, isUnderWay, useProject } from '../../app/state.ts';
import { toast, toastError } from '../../app/toasts.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { askText, confirm } from '../../components/questions.tsx';
import { crawlName, crawlTitle } from '../../shell/crawl-words.ts';

async function crawlOtherHost() {
  const address = await askText({
    title: 'Crawl another host',
    label: 'Address',
    hint: 'Such as the staging copy. It is added to this project, and its pages are compared by their paths.',
    action: 'Start crawl',
  });
  if (address === null) return;
  await api.call('crawl.start', { starts: [address] }).then(() => chosenCrawlId.set(null), toastError);
}

function CrawlsDialog({ close }: { close(): void }) {
  const crawls = useProject()?.crawls ?? [];
  const deletion = useApiMutation('history.delete');
  const busy = deletion.isPending || crawls.some(isUnderWay);

  async function remove(crawl: CrawlInfo) {
    const name = crawlName(crawl);
    const message = 'Its pages and findings go for good. Marks and the other crawls stay.';
    if (!(await confirm({ title: `Delete ${name}?`, message, action: 'Delete' }))) return;
    deletion.mutate(
      { crawlId: crawl.id },
      { onSuccess: ({ freedBytes }) => toast(`Deleted ${name}, which freed ${formatSize(freedBytes)}`) },
    );
  }

  const footer = (
    <Button
      disabled={busy}
      onClick={() => {
        close();
        void crawlOtherHost();
      }}
    >
      Crawl another host…
    </Button>
  );
  return (
    <Dialog title="Crawls" width={560} onClose={close} footer={footer}>
      <ul className="stack tight">
        {crawls.map((crawl) => (
          <li key={crawl.id} className="row">
            <span>{crawlTitle(crawl)}</span>
            <span className="grow truncate muted">{crawl.site[0] ?? crawl.starts[0]}</span>
            <IconButton
              label={`Delete ${crawlName(crawl)}`}
              icon={Trash2}
              disabled={busy}
              onClick={() => remove(crawl)}
            />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export const openCrawls = () => openDialog((close) => <CrawlsDialog close={close} />);
