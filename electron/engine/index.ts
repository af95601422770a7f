export type { AuditSummary } from '../../shared/api/audit.ts';
export type { LinkProposal, LinkProposals, LinkSource } from '../../shared/api/graph.ts';
export type { Comparison, Verification } from '../../shared/api/history.ts';
export type { MonitorResult, MonitorSchedule, Outage, WebhookTest } from '../../shared/api/monitor.ts';
export type { RedirectChoice, RedirectMap } from '../../shared/api/redirect-map.ts';
export type { PageSearchResult } from '../../shared/api/search.ts';
export type { TrafficImport } from '../../shared/api/traffic.ts';
export type { Severity } from '../../shared/audit/check-ids.ts';
export type { ConfigInput } from '../../shared/config.ts';
export type {
  CrawlInfo,
  CrawlProgress,
  CrawlSummary,
  Document,
  DocumentLink,
  Notice,
  PageFailure,
} from '../../shared/crawl.ts';
export { SiteloupeError } from '../../shared/errors.ts';
export type { MarkChoice, MarkStatus, MarkSubject } from '../../shared/marks.ts';
export type {
  PageRole,
  RoleChoice,
  RoleSubject,
  SiteMakeup,
  SiteRoles,
  UrlRole,
} from '../../shared/roles.ts';
export { CrawlRules, type CrawlRulesOptions, type RuleDecision } from '../../shared/rules/crawl-rules.ts';
export type { DataItem } from '../../shared/structured-data.ts';
export type { ColumnInfo, ExportFormat, Filter, Row } from '../../shared/table.ts';
export type { Reason, Verdict } from '../../shared/verdict.ts';
export { type CheckRedirectsOptions, checkRedirects } from './library/check-redirects.ts';
export { fetchDocument } from './library/fetch-document.ts';
export { type FindLinksOptions, findLinks, iterateLinks } from './library/find-links.ts';
export {
  type MonitorOptions,
  markAlertsRead,
  monitor,
  monitorSchedule,
  scheduleMonitor,
  testWebhook,
  unscheduleMonitor,
} from './library/monitor.ts';
export type { RequestOptions } from './library/options.ts';
export { openProject } from './library/project.ts';
export type { Project, ReportQuery } from './library/project-types.ts';
export { type ReadSitemapOptions, readSitemap, type SitemapUrl } from './library/read-sitemap.ts';
export { signIn } from './library/sign-in.ts';
export { Spider, type SpiderOptions } from './library/spider.ts';
export type { Hooks } from './project/crawl/types.ts';
export type { Delivery } from './project/run-monitor.ts';
