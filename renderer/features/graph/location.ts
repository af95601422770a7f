import { route, useRouteParams } from '../../app/navigation.ts';

/** A section, a page in focus, or with neither the top level. */
export interface Location {
  section?: string;
  url?: string;
}

/** Kept in the route, so that Back from a table returns to the same picture. The screen itself stays mounted. */
export function goTo({ section, url }: Location) {
  route.set({ ...route.get(), params: { section, url } });
}

export function useLocation(): Location {
  const { section, url } = useRouteParams();
  return { url, section: typeof section === 'string' ? section : undefined };
}
