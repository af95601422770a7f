import { z } from 'zod';
import { PAGE_ROLES, type PageRole } from '../roles.ts';
import {
  entryProblem,
  extensionMatcher,
  paramMatcher,
  pathMatcher,
  patternMatcher,
} from '../rules/matchers.ts';
import type { UrlParts } from '../rules/url-parts.ts';
import { capitalised } from '../words.ts';
import { setting } from './setting.ts';

const MOST_SEGMENTS = 100;

/** The conditions on a URL's text, each with the reader that the crawl rules use for it. */
const URL_CONDITIONS = {
  path: pathMatcher,
  param: paramMatcher,
  extension: extensionMatcher,
  pattern: patternMatcher,
};

export const CONDITION_KINDS = ['path', 'param', 'extension', 'pattern', 'role', 'template'] as const;

const conditionShape = z.strictObject({ kind: z.enum(CONDITION_KINDS), value: z.string().trim() });
export type SegmentCondition = z.output<typeof conditionShape>;

export function conditionProblem({ kind, value }: SegmentCondition): string | null {
  if (kind === 'template') return value ? null : 'a template’s name cannot be empty';
  if (kind !== 'role') return entryProblem(URL_CONDITIONS[kind], value);
  return PAGE_ROLES.some((role) => role === value)
    ? null
    : `"${value}" is none of the roles ${PAGE_ROLES.join(', ')}`;
}

const segmentShape = z.strictObject({
  name: z.string().trim().min(1).max(60),
  /** A URL belongs to the segment if it meets any of these. */
  conditions: z.array(conditionShape).min(1),
});
export type Segment = z.output<typeof segmentShape>;

const shorthand = z.string().transform((text, context): Segment => {
  const [, name, kind = 'path', value] = /^([^:=]+)(?::([^=]+))?=(.*)$/s.exec(text) ?? [];
  const segment = segmentShape.safeParse({ name, conditions: [{ kind, value }] }).data;
  if (segment) return segment;
  const message = `write name=/path or name:kind=value, where kind is one of ${CONDITION_KINDS.join(', ')}`;
  context.addIssue({ code: 'custom', message, continue: true });
  return { name: text, conditions: [] };
});

const segments = z
  .array(z.union([shorthand, segmentShape]))
  .max(MOST_SEGMENTS)
  .superRefine((all, context) => {
    for (const message of all.flatMap(({ conditions }) => conditions.map(conditionProblem)))
      if (message) context.addIssue({ code: 'custom', message });
  });

export const segmentSettings = {
  segments: {
    ...setting(
      'structured',
      segments.default([]),
      `a list of up to ${MOST_SEGMENTS} segments, each name=/path or { name, conditions }`,
      {
        label: 'Segments',
        description:
          'Named groups of URLs: Blog=/blog, Filters:param=colour or Shop:template=products. The first that fits wins, and other URLs are grouped by their template or role.',
        flag: 'segment',
      },
    ),
    shorthand: true,
  },
};

export interface SegmentedUrl {
  parts: UrlParts;
  role: PageRole | null;
  template: string | null;
}

function conditionTest({ kind, value }: SegmentCondition): (url: SegmentedUrl) => boolean {
  if (kind === 'role' || kind === 'template') return (url) => url[kind] === value;
  const matches = URL_CONDITIONS[kind](value);
  return ({ parts }) => matches(parts);
}

/** Returns the function that names a URL's segment: the first of these to fit it, or else that of its template or role. */
export function segmentFinder(all: Segment[]): (url: SegmentedUrl) => string | null {
  const compiled = all.map(({ name, conditions }) => ({ name, tests: conditions.map(conditionTest) }));
  return (url) => compiled.find(({ tests }) => tests.some((fits) => fits(url)))?.name ?? segmentByRole(url);
}

/** The segment of a URL that is in none of the auditor's own, unless it is content with a template. */
const ROLE_SEGMENTS: Record<PageRole, string> = {
  content: 'Other content',
  listing: 'Listings',
  pagination: 'Pagination',
  variant: 'Variants',
  utility: 'Utility pages',
  machine: 'Feeds and APIs',
  asset: 'Files',
};

function segmentByRole({ role, template }: SegmentedUrl): string | null {
  if (role === 'content' && template) return capitalised(template);
  return role && ROLE_SEGMENTS[role];
}
