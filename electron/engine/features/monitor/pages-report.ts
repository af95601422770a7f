import { time } from '../../query/common-columns.ts';
import { boolean, integer, number, SEARCHED_URL, text } from '../../query/definition.ts';
import { isInSegment } from '../../query/segments.ts';
import { tableReport } from '../../query/table-report.ts';

export const report = tableReport({
  name: 'monitor-pages',
  label: 'Monitored pages',
  rowIs: 'page on the monitor’s schedule, whatever the crawl',
  from: 'monitor_pages m JOIN urls u ON u.id = m.url_id',
  where: '1',
  key: 'm.url_id',
  relations: { segment: isInSegment('m.url_id') },
  columns: [
    text('url', 'URL', 'u.url', 'Its address.', SEARCHED_URL),
    text('state', 'State', 'm.state', 'Whether it is still visited.', {
      choices: ['active', 'given-up', 'retired'],
    }),
    boolean(
      'due',
      'Due',
      "m.state = 'active' AND m.due_at <= unixepoch('subsec') * 1000",
      'Whether the next run may take it.',
      { hidden: true },
    ),
    time('due_at', 'Next visit', "iif(m.state = 'active', m.due_at, NULL)", 'When it is due'),
    number('interval_hours', 'Every (hours)', 'round(m.interval_ms / 3600000.0, 2)', 'Its present interval.'),
    integer('visits', 'Visits', 'm.visits', 'How often it was visited.'),
    integer('changes', 'Changes', 'm.changes', 'How many visits found it changed.'),
    time('changed_at', 'Last changed', 'm.changed_at', 'When a visit last found it changed'),
    time('visited_at', 'Last visit', 'm.visited_at', 'When it was last visited'),
    integer('errors', 'Errors', 'm.errors', 'Failed visits in a row.'),
  ],
});
