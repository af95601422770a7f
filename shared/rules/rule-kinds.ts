import {
  domainMatcher,
  extensionMatcher,
  extensionOf,
  type Matcher,
  paramMatcher,
  pathMatcher,
  patternMatcher,
} from './matchers.ts';
import type { UrlParts } from './url-parts.ts';

export const EXCLUSIONS = [
  'blockedDomains',
  'excludePaths',
  'blockedExtensions',
  'excludeParams',
  'excludePatterns',
] as const;
export const ALLOW_LISTS = [
  'allowedDomains',
  'includePaths',
  'allowedExtensions',
  'includePatterns',
] as const;

export type RuleList = (typeof EXCLUSIONS)[number] | (typeof ALLOW_LISTS)[number];

interface RuleKind {
  /** Stands between "URLs" and the entry. */
  phrase: string;
  matcher(entry: string): Matcher;
  /** URLs that this allow list has no opinion on. */
  exempts?: (url: UrlParts) => boolean;
}

const domain = { phrase: 'on the domain', matcher: domainMatcher };
const path = { phrase: 'whose path starts with', matcher: pathMatcher };
const extension = { phrase: 'with the extension', matcher: extensionMatcher };
const pattern = { phrase: 'that match the pattern', matcher: patternMatcher };

export const RULE_KINDS: Record<RuleList, RuleKind> = {
  blockedDomains: domain,
  excludePaths: path,
  blockedExtensions: extension,
  excludeParams: { phrase: 'with the parameter', matcher: paramMatcher },
  excludePatterns: pattern,
  allowedDomains: domain,
  includePaths: path,
  // Without this, allowing "html" would end most crawls at the home page.
  allowedExtensions: { ...extension, exempts: (url) => extensionOf(url.path) === null },
  includePatterns: pattern,
};

/** A rule as the editor shows it: "Skip URLs whose path starts with /login". */
export function ruleSentence(list: RuleList, entries: readonly string[]): string {
  const verb = EXCLUSIONS.some((exclusion) => exclusion === list) ? 'Skip' : 'Crawl only';
  return `${verb} URLs ${RULE_KINDS[list].phrase} ${entries.join(' or ')}`;
}
