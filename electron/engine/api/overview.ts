import type { overviewRequests } from '../../../shared/api/overview.ts';
import type { QueryHandlers } from './handler.ts';

export const overviewHandlers: Partial<QueryHandlers<typeof overviewRequests>> = {};
