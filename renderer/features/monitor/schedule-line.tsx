import { Copy } from 'lucide-react';
import { copyText } from '../../app/files.ts';
import { useApiQuery } from '../../app/queries.ts';
import { Button } from '../../components/button.tsx';

const WHERE = {
  cron: 'add this line with crontab -e',
  'Task Scheduler': 'run this once in a Command Prompt',
};

export function ScheduleLine() {
  const { data } = useApiQuery('monitor.schedule', {}, { live: false });
  if (!data) return null;
  return (
    <div className="row monitor-schedule">
      <span className="muted">To go on while Siteloupe is closed, {WHERE[data.scheduler]}:</span>
      <code className="grow truncate" title={data.line}>
        {data.line}
      </code>
      <Button size="compact" icon={Copy} onClick={() => copyText(data.line)}>
        Copy {data.scheduler} line
      </Button>
    </div>
  );
}
