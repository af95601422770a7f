import type { ReactNode } from 'react';
import type { ColumnInfo, Row } from '../../../shared/table.ts';
import { sentenceCase } from '../../app/format.ts';
import { UrlText } from '../../components/url-text.tsx';
import { reasonLabel } from '../../table/cell.tsx';
import { textOf } from '../../table/row-links.ts';

const word = (row: Row, column: string) => sentenceCase(textOf(row, column) ?? '');
const muted = (text: string) => <span className="truncate muted">{text}</span>;
const linkText = (row: Row) => muted(textOf(row, 'link_text') || word(row, 'link_kind'));

function address(row: Row, column: string) {
  return (
    <span className="row grid-nested-start">
      <UrlText url={textOf(row, column) ?? ''} />
    </span>
  );
}

/** Puts each part under the column with its key, stretching over the columns that have none. */
function underColumns(columns: ColumnInfo[], parts: Record<string, ReactNode>) {
  const starts = columns.flatMap(({ key }, index) => (parts[key] ? [{ key, line: index + 1 }] : []));
  return starts.map(({ key, line }, next) => (
    <span key={key} className="grid-cell" style={{ gridColumn: `${line} / ${starts[next + 1]?.line ?? -1}` }}>
      {parts[key]}
    </span>
  ));
}

export function linkUnderTarget(row: Row, columns: ColumnInfo[]) {
  return underColumns(columns, {
    link_url: address(row, 'url'),
    link_text: linkText(row),
    link_region: muted(word(row, 'link_region')),
  });
}

export function linkUnderPage(row: Row, columns: ColumnInfo[]) {
  const problem = `${word(row, 'verdict')}: ${reasonLabel(textOf(row, 'reason') ?? '')}`;
  return underColumns(columns, {
    url: address(row, 'link_url'),
    title: linkText(row),
    links: muted(`${problem} · ${word(row, 'link_region')}`),
  });
}
