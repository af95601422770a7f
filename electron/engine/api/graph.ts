import type { graphRequests } from '../../../shared/api/graph.ts';
import type { QueryHandlers } from './handler.ts';

export const graphHandlers: QueryHandlers<typeof graphRequests> = {};
