import { ReportScreen } from '../../table/report-screen.tsx';

const COLUMNS = [
  'url',
  'status_code',
  'title',
  'indexable',
  'depth',
  'inlinks',
  'rank',
  'response_ms',
  'reason',
];

export function Body() {
  return <ReportScreen title="Pages" tabs={[{ report: 'pages', label: 'Pages', columns: COLUMNS }]} />;
}
