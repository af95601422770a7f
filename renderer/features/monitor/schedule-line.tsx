import { CalendarClock, Copy } from 'lucide-react';
import { copyText } from '../../app/files.ts';
import { useApiQuery } from '../../app/queries.ts';
import { Button } from '../../components/button.tsx';
import { Popover } from '../../components/menu.tsx';

const WHERE = {
  cron: 'add this line with crontab -e',
  'Task Scheduler': 'run this once in a Command Prompt',
};

export function ScheduleLine() {
  const { data } = useApiQuery('monitor.schedule', {}, { live: false });
  if (!data) return null;
  return (
    <Popover
      label="Monitoring while Siteloupe is closed"
      align="end"
      trigger={<Button icon={CalendarClock}>Run while closed</Button>}
    >
      <div className="stack popover-text">
        <p>To go on while Siteloupe is closed, {WHERE[data.scheduler]}:</p>
        <code className="wrap-anywhere">{data.line}</code>
        <Button icon={Copy} onClick={() => copyText(data.line)}>
          Copy {data.scheduler} line
        </Button>
      </div>
    </Popover>
  );
}
