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
const KINDS = {
  column: 'kind',
  labels: {
    page: 'HTML',
    image: 'Images',
    stylesheet: 'Stylesheets',
    script: 'Scripts',
    document: 'Documents',
  },
};

export function Body() {
  return (
    <ReportScreen
      title="Pages"
      tabs={[{ report: 'pages', label: 'Pages', columns: COLUMNS, slices: KINDS }]}
    />
  );
}
