import { useState } from 'react';
import { z } from 'zod';
import { type View, viewSchema } from '../../shared/table.ts';
import { useRouteParams } from '../app/navigation.ts';
import { usePreference } from '../app/preferences.ts';
import { useProject } from '../app/state.ts';

const rememberedSchema = z.object({ project: z.string(), views: z.array(viewSchema) });

/**
 * The view that a screen shows: the one that `showView` brought, else the one that the user left it in.
 * Sorting is remembered across projects; filters are not, since they would hide another site's rows.
 */
export function useScreenView(name: string, initial: View) {
  const project = useProject()?.path ?? '';
  const [brought, setBrought] = useState(useRouteParams().view);
  const [stored, store] = usePreference(`view.${name}`, rememberedSchema, { project, views: [] });
  const elsewhere = stored.views.map(({ report, sort }) => ({
    ...(report === initial.report && initial),
    report,
    sort,
  }));
  const views = stored.project === project ? stored.views : elsewhere;
  const remembered = (report: string) => views.find((view) => view.report === report);

  function setView(view: View) {
    if (brought) setBrought(view);
    else store({ project, views: [view, ...views.filter(({ report }) => report !== view.report)] });
  }

  const last = stored.project === project ? views[0] : remembered(initial.report);
  return { view: brought ?? last ?? initial, setView, remembered };
}
