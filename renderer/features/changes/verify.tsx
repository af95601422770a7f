import { BadgeCheck } from 'lucide-react';
import { codeOf } from '../../../shared/errors.ts';
import { callJob } from '../../app/api.ts';
import { plural } from '../../app/format.ts';
import { navigate } from '../../app/navigation.ts';
import { currentCrawl, isUnderWay, useCrawl } from '../../app/state.ts';
import { createStore, useStore } from '../../app/store.ts';
import { showNewestCrawl } from '../../app/sync.ts';
import { toast, toastError } from '../../app/toasts.ts';
import { Button } from '../../components/button.tsx';

/** Outside any screen, since the new crawl replaces the one on show while the work goes on. */
const verifying = createStore(false);

export const canVerify = () => currentCrawl() !== null && !isUnderWay(currentCrawl()) && !verifying.get();

export async function verifyFixes() {
  const crawl = currentCrawl();
  if (!crawl) return;
  const job = new AbortController();
  verifying.set(true);
  const dismiss = toast('Fetching the affected pages again…', {
    kind: 'busy',
    action: { label: 'Stop', run: () => job.abort() },
  });
  try {
    const { urls, comparison } = await callJob('history.verify', { crawlId: crawl.id }, job.signal);
    if (!comparison) return void toast('Nothing is open, so there is nothing to verify');
    await showNewestCrawl();
    navigate('changes');
    toast(`Verified ${plural(urls, 'URL')}: ${plural(comparison.counts.fixed, 'finding')} fixed`);
  } catch (error) {
    if (!job.signal.aborted && codeOf(error) !== 'cancelled') toastError(error);
  } finally {
    dismiss();
    verifying.set(false);
  }
}

export function VerifyButton() {
  return (
    <Button
      icon={BadgeCheck}
      busy={useStore(verifying)}
      disabled={isUnderWay(useCrawl())}
      title="Fetch only the pages and links that have findings, and see what is fixed"
      onClick={verifyFixes}
    >
      Verify fixes
    </Button>
  );
}
