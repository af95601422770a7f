import type { auditRequests } from '../../../shared/api/audit.ts';
import { auditSummary, urlAudit } from '../audit/read-audit.ts';
import { reaudit } from '../audit/reaudit.ts';
import { CHECKS, describeCheck } from '../audit/registry.ts';
import { projectSettings } from '../store/project-meta.ts';
import type { QueryHandlers } from './handler.ts';

export const auditHandlers: QueryHandlers<typeof auditRequests> = {
  'audit.checks': () => CHECKS.map(describeCheck),
  'audit.summary': ({ crawlId }, { db }) => auditSummary(db, crawlId),
  'audit.url': ({ crawlId, url }, { db }) => urlAudit(db, crawlId, url),
  'audit.rerun'({ crawlId }, { db, changed }) {
    reaudit(db, crawlId, projectSettings(db));
    changed();
  },
};
