/** A crawl's pages, links and findings, without what depends on timing or on the order of fetching. */
export function comparable({ rows }) {
  const sorted = (report, keep = (_row) => true) =>
    rows(report)
      .filter(keep)
      .map(({ response_ms: _, finding: __, ...row }) =>
        JSON.stringify(row, (_key, value) =>
          typeof value === 'number' ? Number(value.toPrecision(9)) : value,
        ),
      )
      .sort();
  return {
    pages: sorted('pages'),
    links: sorted('links'),
    findings: sorted('findings', ({ check }) => check !== 'slow-response'),
  };
}
