import type { TrendPoint } from '../../../shared/api/history.ts';
import type { Severity } from '../../../shared/audit/check-ids.ts';
import type { View } from '../../../shared/table.ts';
import { sentenceCase } from '../../app/format.ts';
import { navigate, showView } from '../../app/navigation.ts';
import { useApiQuery } from '../../app/queries.ts';
import { showCrawl, useProject } from '../../app/state.ts';
import type { Tone } from '../../components/badge.tsx';
import { LineChart } from '../../components/charts.tsx';
import { crawlName } from '../../shell/crawl-words.ts';

const MOST_POINTS = 30;
const HEIGHT = 72;
const LINES: [Severity, Tone][] = [
  ['critical', 'red'],
  ['high', 'amber'],
  ['medium', 'grey'],
];

/** Findings and the health score, crawl by crawl. A point leads to that crawl. */
export function Trend() {
  const crawls = useProject()?.crawls ?? [];
  const points = useApiQuery('history.trend', {}).data?.slice(-MOST_POINTS) ?? [];
  if (points.length < 2) return null;

  function mark({ crawlId }: TrendPoint, value: number, view?: View) {
    const crawl = crawls.find(({ id }) => id === crawlId);
    const onSelect = () => {
      showCrawl(crawlId);
      if (view) showView(view);
      else navigate('overview');
    };
    return { label: crawl ? crawlName(crawl) : '', value, onSelect };
  }

  const findings = LINES.map(([severity, tone]) => ({
    name: `${sentenceCase(severity)} findings`,
    tone,
    points: points.map((point) =>
      mark(point, point.bySeverity[severity].count, point.bySeverity[severity].view),
    ),
  }));
  const scores = points.flatMap((point) => (point.score === null ? [] : mark(point, point.score)));
  return (
    <section className="changes-trend" aria-label="Trend">
      <LineChart series={findings} height={HEIGHT} />
      <LineChart series={[{ name: 'Health score', tone: 'accent', points: scores }]} height={HEIGHT} />
    </section>
  );
}
