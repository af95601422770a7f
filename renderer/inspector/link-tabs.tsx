import { Link2 } from 'lucide-react';
import type { Row } from '../../shared/table.ts';
import { EmptyState } from '../components/states.tsx';
import { DataTable } from '../table/data-table.tsx';
import { subjectOf } from '../table/row-links.ts';
import type { TabProps } from './tab-props.ts';

const INLINK_COLUMNS = ['url', 'link_text', 'link_href', 'link_kind', 'link_region', 'link_rel'];
const OUTLINK_COLUMNS = ['link_url', 'link_text', 'link_kind', 'link_region', 'link_status', 'verdict'];

function opener(go: TabProps['go'], tab: string) {
  return (row: Row) => {
    const subject = subjectOf('links', row);
    if (subject) go({ ...subject, tab });
  };
}

/** Links name this page, and none of them is a way in. */
export const hasOnlyOwnLinks = ({ page, inlinks, url }: TabProps['details']) =>
  page?.inlinks === 0 && page.pagerank !== null && inlinks.count > 0 && !url.includes('#');

export function Inlinks({ details, go }: TabProps) {
  const { inlinks } = details;
  return (
    <>
      {hasOnlyOwnLinks(details) && (
        <p className="screen-strip muted">
          No other page links here. A page’s links to itself, and hints such as a canonical, do not count.
        </p>
      )}
      <DataTable
        embedded
        id="inlinks"
        label="Inlinks"
        view={inlinks.view}
        columns={INLINK_COLUMNS}
        onOpen={opener(go, 'source')}
        empty={<EmptyState title="No crawled page links here" icon={Link2} />}
      />
    </>
  );
}

export function Outlinks({ details, go }: TabProps) {
  return (
    <DataTable
      embedded
      id="outlinks"
      label="Outlinks"
      view={details.outlinks.view}
      columns={OUTLINK_COLUMNS}
      onOpen={opener(go, 'details')}
      empty={<EmptyState title="No links were read here" icon={Link2} />}
    />
  );
}
