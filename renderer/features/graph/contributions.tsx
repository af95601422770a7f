import { Waypoints } from 'lucide-react';
import { isWebUrl } from '../../app/format.ts';
import { navigate } from '../../app/navigation.ts';
import { useApiQuery } from '../../app/queries.ts';
import type { Contributions, InspectorProps } from '../../app/registry.ts';
import { ClickPath } from './click-path.tsx';

function ClickPathSection({ crawlId, url }: InspectorProps) {
  const path = useApiQuery('graph.path', { crawlId, url }).data;
  return path && path.length > 1 && <ClickPath path={path} />;
}

export const contributions: Contributions = {
  rowActions: [
    {
      label: 'Show in graph',
      button: 'Graph',
      icon: Waypoints,
      order: 50,
      when: ({ url }) => isWebUrl(url),
      run: ({ url }) => navigate('graph', { url }),
    },
  ],
  inspectorSections: [{ id: 'click-path', order: 50, Body: ClickPathSection }],
};
