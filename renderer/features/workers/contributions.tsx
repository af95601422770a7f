import type { Contributions } from '../../app/registry.ts';
import { useProgress } from '../../app/state.ts';
import { Card, Facts } from '../../components/layout.tsx';

function WorkersCard() {
  const workers = useProgress()?.workers;
  if (!workers?.length) return null;
  return (
    <Card title="Workers">
      <Facts
        facts={workers.map(({ name, visitsPerSecond }) => [name, `${visitsPerSecond.toFixed(1)} visits/s`])}
      />
    </Card>
  );
}

export const contributions: Contributions = {
  overviewCards: [{ id: 'workers', order: 50, Body: WorkersCard }],
};
