import { BadgeCheck } from 'lucide-react';
import { is } from '../../../shared/table.ts';
import { plural } from '../../app/format.ts';
import { showView } from '../../app/navigation.ts';
import { callWithToast } from '../../app/queries.ts';
import { currentCrawl, isUnderWay, useCrawl } from '../../app/state.ts';
import { createStore, useStore } from '../../app/store.ts';
import { showNewestCrawl } from '../../app/sync.ts';
import { toast } from '../../app/toasts.ts';
import { Button } from '../../components/button.tsx';

/** Outside any screen, since the new crawl replaces the one on show while the work goes on. */
const verifying = createStore(false);

export const canVerify = () => currentCrawl() !== null && !isUnderWay(currentCrawl()) && !verifying.get();

export async function verifyFixes() {
  const crawl = currentCrawl();
  if (!crawl) return;
  verifying.set(true);
  const result = await callWithToast('Fetching the affected pages again…', 'history.verify', {
    crawlId: crawl.id,
  });
  verifying.set(false);
  if (!result) return;
  if (!result.comparison) return void toast('Nothing is open, so there is nothing to verify');
  await showNewestCrawl();
  const { fixed } = result.comparison.counts;
  showView({ report: 'changes', filters: fixed > 0 ? [is('change', 'fixed')] : [] });
  toast(`Verified ${plural(result.urls, 'URL')}: ${plural(fixed, 'finding')} fixed`);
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
