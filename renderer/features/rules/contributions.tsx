import { Ban, FlaskConical, FolderX } from 'lucide-react';
import { folderOf, urlParts } from '../../../shared/rules/url-parts.ts';
import { isWebUrl } from '../../app/format.ts';
import { navigate } from '../../app/navigation.ts';
import type { Contributions } from '../../app/registry.ts';
import { currentCrawl } from '../../app/state.ts';
import { toast } from '../../app/toasts.ts';
import { changeSettings, offerUndo } from '../settings/change-settings.ts';
import { type Additions, withEntries } from './edit-lists.ts';

const bareHost = (url: string) => urlParts(url).host.replace(/^www\./, '');

/** Blocking a domain blocks its subdomains, so a parent of the site's host counts as the site. */
function isOnSite(url: string): boolean {
  const crawl = currentCrawl();
  const host = `.${bareHost(url)}`;
  return [...(crawl?.site ?? []), ...(crawl?.starts ?? [])].some((start) =>
    `.${bareHost(start)}`.endsWith(host),
  );
}

async function exclude(additions: Additions) {
  const names = [...new Set(Object.values(additions).flat())].filter(Boolean);
  const what = names.length === 1 ? names[0] : `${names.length} places`;
  if (await changeSettings((config) => withEntries(config, additions)))
    toast(`Crawls now skip ${what}`, offerUndo);
  else toast(`The rules already skip ${what}`);
}

const folderOfUrl = (url: string) => folderOf(urlParts(url).path);

export const contributions: Contributions = {
  rowActions: [
    {
      label: 'Exclude this folder',
      icon: FolderX,
      order: 80,
      when: ({ url }) => folderOfUrl(url) !== '',
      run: ({ urls }) => exclude({ excludePaths: urls.map(folderOfUrl).filter(Boolean) }),
    },
    {
      label: 'Exclude this domain',
      icon: Ban,
      order: 81,
      when: ({ url }) => isWebUrl(url) && bareHost(url) !== '' && !isOnSite(url),
      run: ({ urls }) =>
        exclude({
          blockedDomains: urls
            .filter((url) => !isOnSite(url))
            .map(bareHost)
            .filter(Boolean),
        }),
    },
    {
      label: 'Test against the rules',
      icon: FlaskConical,
      order: 82,
      when: ({ url }) => isWebUrl(url),
      run: ({ url }) => navigate('rules', { url }),
    },
  ],
};
