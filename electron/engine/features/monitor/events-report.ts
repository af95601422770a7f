import { time } from '../../query/common-columns.ts';
import { boolean, SEARCHED_URL, text } from '../../query/definition.ts';
import { concernsSegment } from '../../query/segments.ts';
import { tableReport } from '../../query/table-report.ts';
import { IS_UNREAD } from './alerts.ts';
import { MONITOR_EVENTS } from './run.ts';

export const report = tableReport({
  name: 'monitor-events',
  label: 'Monitor history',
  rowIs: 'thing that the monitor noticed, newest first, whatever the crawl',
  from: 'monitor_events e JOIN urls u ON u.id = e.url_id',
  where: '1',
  key: 'e.id',
  relations: { segment: concernsSegment('u.url') },
  order: [{ sql: 'e.id', descending: true }],
  columns: [
    time('noticed_at', 'When', 'e.at', 'When'),
    text('event', 'What', 'e.event', 'What happened.', { choices: MONITOR_EVENTS }),
    text('url', 'URL', 'u.url', 'The page, the target of the broken link, or the site.', SEARCHED_URL),
    text('detail', 'Detail', 'e.detail', 'What was seen.', { searched: true }),
    boolean('unread', 'Unread', IS_UNREAD, 'It is an alert that has not been marked as read.'),
  ],
});
