import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findReport, REPORTS } from '../../electron/engine/project/reports.ts';
import { reportReference } from '../../electron/engine/reports/reference.ts';

const HEADING = '## Reports and their columns\n\n';

test('docs/reference/reports.md lists the current reports and columns (run with -u to rewrite it)', async () => {
  const [manual] = readFileSync(new URL('../../docs/reference/reports.md', import.meta.url), 'utf8').split(
    HEADING,
  );
  await expect(manual + HEADING + reportReference(REPORTS)).toMatchFileSnapshot(
    '../../docs/reference/reports.md',
  );
});

const link =
  'url title status_code domain link_url link_href link_text link_type link_kind link_rel link_region link_status link_final_url link_redirects verdict reason';

test.each([
  [
    'pages',
    'url outcome status_code content_type title depth inlinks outlinks pagerank in_sitemap indexable indexability_reason canonical robots description h1 word_count response_ms',
  ],
  ['links', link],
  ['broken-links', `${link} pages_affected`],
  ['documents', 'url title status_code domain response_headers internal_links external_links html'],
  ['redirects', 'url final_url hops chain final_status loop'],
  ['external-domains', 'domain links pages broken'],
])('%s starts with its published columns', (name, published) => {
  const keys = published.split(' ');
  expect(
    findReport(name)
      .fixedColumns.map(({ key }) => key)
      .slice(0, keys.length),
  ).toEqual(keys);
});
