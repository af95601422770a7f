import type { UrlDetails } from '../../shared/api/inspector.ts';
import type { Inspected } from '../app/navigation.ts';
import type { InspectorProps } from '../app/registry.ts';

export interface TabProps extends InspectorProps {
  details: UrlDetails;
  /** Shows something else in the inspector, with a way back. */
  go(next: Inspected): void;
}
