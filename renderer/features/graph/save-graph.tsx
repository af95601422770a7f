import { Download } from 'lucide-react';
import { useEffect } from 'react';
import { deliverFile, useFileName } from '../../app/files.ts';
import { useJob } from '../../app/queries.ts';
import { useSegment } from '../../app/segment.ts';
import { useCrawl } from '../../app/state.ts';
import { toastError } from '../../app/toasts.ts';
import { Button } from '../../components/button.tsx';
import { Menu } from '../../components/menu.tsx';

const FORMATS = [
  { format: 'graphml', label: 'GraphML', hint: 'For Gephi or yEd' },
  { format: 'json', label: 'JSON', hint: 'For scripts' },
] as const;

/** Saves all pages and links of the site or the segment, whichever part of them is on show. */
export function SaveGraph() {
  const crawlId = useCrawl().id;
  const segment = useSegment();
  const fileName = useFileName();
  const { run, running, cancel, error } = useJob('deliverables.graph');
  useEffect(() => {
    if (error) toastError(error);
  }, [error]);
  if (running) return <Button onClick={cancel}>Stop saving</Button>;
  const items = FORMATS.map(({ format, ...words }) => ({
    ...words,
    run: () => run({ crawlId, segment, format, saveAs: fileName('graph', format) }).then(deliverFile),
  }));
  return (
    <Menu
      align="end"
      trigger={<Button icon={Download}>Save graph</Button>}
      items={[{ heading: segment ?? 'The whole site' }, ...items]}
    />
  );
}
