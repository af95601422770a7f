import './workers.css';
import { plural } from '../../app/format.ts';
import type { Contributions } from '../../app/registry.ts';
import { isUnderWay, useProgress } from '../../app/state.ts';
import { Card } from '../../components/layout.tsx';

function WorkersCard({ crawlId }: { crawlId: number }) {
  const progress = useProgress();
  const workers = progress?.crawlId === crawlId && isUnderWay(progress) ? progress.workers : undefined;
  if (!workers?.length) return null;
  return (
    <Card title="Workers" className="workers" aside={plural(workers.length, 'worker')}>
      <ul>
        {workers.map(({ name, visitsPerSecond }) => (
          <li key={name} className="row">
            <span className="truncate">{name}</span>{' '}
            <span className="figure muted">{visitsPerSecond.toFixed(1)} URLs/s</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export const contributions: Contributions = {
  overviewCards: [{ id: 'workers', order: 5, Body: WorkersCard }],
};
