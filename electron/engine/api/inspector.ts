import type { inspectorRequests } from '../../../shared/api/inspector.ts';
import type { QueryHandlers } from './handler.ts';

export const inspectorHandlers: Partial<QueryHandlers<typeof inspectorRequests>> = {};
