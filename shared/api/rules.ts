import { z } from 'zod';
import { crawlId, fileRequest, request } from './request.ts';

/**
 * What the next crawl does with a URL. `kept` and `checked` are requested, the latter without following its links.
 * `unreached`: only dropped pages link to it. `barred`: robots.txt or a limit keeps it out, whatever the rules.
 */
export const FATES = ['kept', 'checked', 'skipped', 'unreached', 'rewritten', 'barred'] as const;
export type Fate = (typeof FATES)[number];

export interface PreviewRow {
  url: string;
  fate: Fate;
  /** What a `rewritten` URL becomes. */
  becomes: string | null;
  /** The rule or limit that decided, in words. */
  why: string | null;
}

export interface RulesPreview {
  counts: Record<Fate, number>;
  /** By setting, for each of its entries: how many known URLs it matches or changes. */
  matches: Partial<Record<string, number[]>>;
  /** The first of the URLs that `show` asked for, and how many those are. */
  rows: PreviewRow[];
  total: number;
  /** Why the next crawl may ask for more or less than this, one sentence each. */
  caveats: string[];
}

export interface SiteFolder {
  /** As a rule would name it: decoded, without a final slash. */
  path: string;
  urls: number;
  hasFolders: boolean;
}

export interface Tally {
  name: string;
  urls: number;
}

/** What the known URLs are made of, the most frequent first. */
export interface SiteInventory {
  folders: Tally[];
  domains: Tally[];
  extensions: Tally[];
  params: (Tally & { examples: string[] })[];
}

export interface UrlTest {
  /** After any rewrite. */
  url: string;
  result: 'crawled' | 'checked' | 'skipped';
  /** What was consulted, in order. */
  steps: { by: string; sentence: string; decides: boolean }[];
}

/** The project's settings with the edit in progress, which need not be stored yet. */
const settings = z.record(z.string(), z.unknown());

const previewList = z.union([
  z.strictObject({ fates: z.array(z.enum(FATES)) }),
  z.strictObject({ setting: z.string(), index: z.int().min(0) }),
]);
export type PreviewList = z.output<typeof previewList>;

export const rulesRequests = {
  'rules.preview': request('quick', {
    crawlId,
    settings,
    show: previewList,
    limit: z.int().min(0).max(10_000),
  }).returns<RulesPreview>(),
  /** The largest folders directly below `parent`, which is empty for the top. */
  'rules.folders': request('quick', { crawlId, parent: z.string(), limit: z.int().min(1) }).returns<{
    folders: SiteFolder[];
    total: number;
  }>(),
  'rules.inventory': request('quick', { crawlId }).returns<SiteInventory>(),
  'rules.test': request('quick', {
    crawlId: crawlId.nullable(),
    settings,
    url: z.string(),
  }).returns<UrlTest>(),
  /** Writes the command line's config file. */
  'rules.saveFile': fileRequest({ settings }),
};
