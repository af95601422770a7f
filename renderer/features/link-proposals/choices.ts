import type { LinkProposal, LinkSource } from '../../../shared/api/graph.ts';
import { useCrawl, useProject } from '../../app/state.ts';
import { createStore, useStore } from '../../app/store.ts';

export interface Choice {
  proposal: LinkProposal;
  source: LinkSource;
  wanted: boolean;
}

type Change = { from?: string; wanted?: boolean };

/** By project, crawl and page. Kept outside the screen, so that a look at the graph loses none. */
const changes = createStore<Record<string, Change>>({});

/** Each proposal with the source that the user picked for it, and whether it is ticked. */
export function useChoices(proposals: LinkProposal[]) {
  const prefix = `${useProject()?.path} ${useCrawl().id} `;
  const stored = useStore(changes);
  const choices = proposals.flatMap((proposal): Choice[] => {
    const { from, wanted = true } = stored[prefix + proposal.url] ?? {};
    const source = proposal.sources.find(({ url }) => url === from) ?? proposal.sources[0];
    return source ? [{ proposal, source, wanted }] : [];
  });
  function change(urls: string[], next: Change) {
    const changed = urls.map((url) => [prefix + url, { ...stored[prefix + url], ...next }]);
    changes.set({ ...stored, ...Object.fromEntries(changed) });
  }
  return { choices, change };
}
