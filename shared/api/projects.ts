import { z } from 'zod';
import type { Config } from '../config.ts';
import type { CrawlInfo, CrawlProgress, CrawlSummary } from '../crawl.ts';
import { crawlId, request, upload } from './request.ts';

export interface ProjectInfo {
  path: string;
  name: string;
  /** Newest first. */
  crawls: CrawlInfo[];
}

export interface RecentProject {
  path: string;
  name: string;
  openedAt: number;
  missing: boolean;
  /** Its newest crawl was left unfinished. */
  resumable: boolean;
  /** It was crawled, and no crawl read a page. */
  failed: boolean;
  /** The hosts that it is about, without www. */
  sites: string[];
}

export interface AppState {
  version: string;
  host: 'desktop' | 'browser';
  project: ProjectInfo | null;
  /** Set while this engine is crawling. */
  progress: CrawlProgress | null;
  recent: RecentProject[];
}

const settings = z.record(z.string(), z.unknown());

export const projectRequests = {
  'app.state': request('host', {}).returns<AppState>(),
  'app.openExternal': request('host', { url: z.string() }).returns<void>(),
  'app.about': request('host', {}).returns<{ version: string; licences: string; logFile: string | null }>(),
  /** The JSON with which an assistant's program starts the MCP server, and the folder that this opens to it. */
  'app.assistant': request('host', { allProjects: z.boolean() }).returns<{
    configuration: string;
    folder: string;
  }>(),
  /** The window's remembered choices (columns, saved views, panes), kept per user. */
  'preferences.all': request('host', {}).returns<Record<string, unknown>>(),
  'preferences.set': request('host', { key: z.string(), value: z.unknown() }).returns<void>(),
  /** Creates and opens an empty project, so that rules and settings can be shaped before the first crawl. */
  'project.create': request('host', { name: z.string() }).returns<ProjectInfo>(),
  /** Without a path the desktop app shows its dialog, and answers null when that is cancelled. */
  'project.open': request('host', { path: z.string().optional() }).returns<ProjectInfo | null>(),
  'project.close': request('host', {}).returns<void>(),
  'project.rename': request('host', { path: z.string(), name: z.string().trim().min(1) }).returns<void>(),
  'project.delete': request('host', { path: z.string() }).returns<void>(),
  /** Of the open project, or those that the next new project will get. Secrets come back masked. */
  'settings.get': request('host', {}).returns<Config>(),
  /**
   * Merges and stores. Changed rules apply to the running crawl's queue. An edit that is given an `id` can be undone by
   * a later one that names it as `undoes`: a masked secret there stands for the one that the earlier edit replaced.
   */
  'settings.update': request('host', {
    settings,
    id: z.string().optional(),
    undoes: z.string().optional(),
  }).returns<Config>(),
  /** The keys of the secrets that were given once, and that this computer no longer has. */
  'settings.forgotten': request('host', {}).returns<string[]>(),

  /** What was typed or ticked in the project's screens and is no setting, such as an unfinished own check. */
  'project.drafts': request('quick', {}).returns<Record<string, unknown>>(),
  'drafts.set': request('slow', { key: z.string(), value: z.unknown() }).returns<void>(),
  /** Adds a crawl to the open project, or to a new one named after the site. `list` checks exactly these URLs. */
  'crawl.start': request('host', {
    starts: z.array(z.string()).min(1),
    list: z.boolean().optional(),
    newProject: z.boolean().optional(),
    /** The new project starts with the open one's settings. A login goes along only if it is for the new site. */
    keepSettings: z.boolean().optional(),
    /** The first edit of the settings that was meant for the new site. The open project goes back to before it. */
    movedSince: z.string().optional(),
  }).returns<{ crawlId: number }>(),
  'crawl.demo': request('host', {}).returns<{ crawlId: number }>(),
  'crawl.pause': request('host', {}).returns<void>(),
  /** Continues a paused, stopped or interrupted crawl. With `sampleJunk: false` it takes up what a sample left out. */
  'crawl.resume': request('host', { crawlId, sampleJunk: z.literal(false).optional() }).returns<void>(),
  'crawl.stop': request('host', {}).returns<void>(),
  /** Asks again for these URLs and answers when their verdicts are up to date. */
  'crawl.recheck': request('host', { crawlId, urls: z.array(z.string()).min(1) }).returns<{
    crawlId: number;
  }>(),
  'crawl.summary': request('quick', { crawlId }).returns<CrawlSummary>(),
  /** What the stored crawls and settings would do with this computer's secrets, files and network. */
  'project.permissions': request('quick', {}).returns<{ id: string; what: string }[]>(),
  'list.read': request('slow', { file: upload }).returns<{
    urls: string[];

    problems: { line: number; text: string }[];
  }>(),
  'job.cancel': request('host', { jobId: z.string() }).returns<void>(),
};
