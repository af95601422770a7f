import type { rulesRequests } from '../../../shared/api/rules.ts';
import type { QueryHandlers } from './handler.ts';

export const rulesHandlers: QueryHandlers<typeof rulesRequests> = {};
