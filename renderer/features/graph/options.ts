import { z } from 'zod';
import { usePreference } from '../../app/preferences.ts';

const schema = z.object({
  layout: z.enum(['force', 'depth']),
  colour: z.enum(['section', 'status', 'depth']),
  size: z.enum(['pages', 'rank']),
  menus: z.boolean(),
  external: z.boolean(),
  allEdges: z.boolean(),
});

export type Options = z.infer<typeof schema>;

const DEFAULTS: Options = {
  layout: 'force',
  colour: 'section',
  size: 'pages',
  menus: true,
  external: true,
  allEdges: false,
};

export const useOptions = () => usePreference('graph', schema, DEFAULTS);
