import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import type { SiteFolder } from '../../../shared/api/rules.ts';
import { pathMatcher } from '../../../shared/rules/matchers.ts';
import { urlParts } from '../../../shared/rules/url-parts.ts';
import { formatCount, plural } from '../../app/format.ts';
import { useApiQuery } from '../../app/queries.ts';
import { IconButton, LinkButton } from '../../components/button.tsx';
import { Checkbox } from '../../components/fields.tsx';
import { Loaded } from '../../components/states.tsx';
import { changeSettings } from '../settings/change-settings.ts';
import { withEntries, withoutEntries } from './edit-lists.ts';

const PAGE = 30;

interface TreeProps {
  crawlId: number;
  excluded: string[];
  /** Empty when the crawl is not kept to any path. */
  included: string[];
}

const NOWHERE = urlParts('');
const covers = (entry: string, path: string) => pathMatcher(entry)({ ...NOWHERE, path: `${path}/` });

function Folder({ folder, largest, ...tree }: TreeProps & { folder: SiteFolder; largest: number }) {
  const [open, setOpen] = useState(false);
  const { path, urls, hasFolders } = folder;
  const parent = path.slice(0, path.lastIndexOf('/'));
  const covering = tree.excluded.filter((entry) => covers(entry, path));
  // Ticking a folder must not take away a rule that is about other folders too.
  const wider = covering.find((entry) => entry.includes('*') || covers(entry, parent));
  const isWithin = (entry: string) => entry.replace(/^\/?/, '/').startsWith(`${path}/`);
  const inside = tree.excluded.filter(isWithin);
  const allowed = tree.included.length === 0 || tree.included.some((entry) => covers(entry, path));
  // A pattern may match somewhere below any folder.
  const outside = !allowed && !tree.included.some((entry) => entry.includes('*') || isWithin(entry));
  const skipped = covering.length > 0 || outside;
  const toggle = (keep: boolean) =>
    changeSettings((config) =>
      keep
        ? withoutEntries(config, { excludePaths: [...covering, ...inside] })
        : withEntries(config, { excludePaths: [path] }),
    );
  return (
    <li>
      <div
        className={skipped ? 'folder skipped' : 'folder'}
        title={
          outside
            ? `Only ${tree.included.join(', ')} is crawled`
            : wider && `Skipped by the rule for ${wider}`
        }
      >
        <span className="folder-toggle">
          {hasFolders && (
            <IconButton
              size="compact"
              label={`Folders in ${path}`}
              aria-expanded={open}
              icon={open ? ChevronDown : ChevronRight}
              onClick={() => setOpen(!open)}
            />
          )}
        </span>
        <Checkbox
          aria-label={`Crawl ${path}`}
          label={<span className="truncate">{path.slice(parent.length)}</span>}
          checked={skipped ? false : inside.length > 0 || !allowed ? 'mixed' : true}
          disabled={outside || wider !== undefined}
          onChange={toggle}
        />
        <span className="folder-share">
          <span style={{ width: `${(100 * urls) / largest}%` }} />
        </span>
        <span className="count">{formatCount(urls)}</span>
      </div>
      {open && <FolderTree {...tree} parent={path} largest={largest} />}
    </li>
  );
}

export function FolderTree({
  parent = '',
  largest,
  ...tree
}: TreeProps & { parent?: string; largest?: number }) {
  const [limit, setLimit] = useState(PAGE);
  const query = useApiQuery(
    'rules.folders',
    { crawlId: tree.crawlId, parent, limit },
    { keepPrevious: true },
  );
  return (
    <Loaded query={query}>
      {({ folders, total }) => (
        <ul className="folders">
          {total === 0 && <li className="muted">The known URLs are all at the top of the site.</li>}
          {folders
            .toSorted((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }))
            .map((folder) => (
              <Folder
                key={folder.path}
                {...tree}
                folder={folder}
                largest={largest ?? folders[0]?.urls ?? 1}
              />
            ))}
          {total > folders.length && (
            <li className="folders-more">
              <LinkButton onClick={() => setLimit(limit * 4)}>
                Show more of the {plural(total - folders.length, 'smaller folder')}
              </LinkButton>
            </li>
          )}
        </ul>
      )}
    </Loaded>
  );
}
