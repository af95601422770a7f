import { z } from 'zod';
import {
  compileReplacement,
  domainMatcher,
  entryProblem,
  extensionMatcher,
  paramMatcher,
  pathMatcher,
  patternMatcher,
} from '../rules/matchers.ts';
import { list, setting, toggle } from './setting.ts';

function readableBy<Entry>(read: (entry: Entry) => unknown) {
  return (entry: Entry, context: z.RefinementCtx) => {
    const message = entryProblem(read, entry);
    if (message) context.addIssue({ code: 'custom', message });
  };
}

const entry = (read: (entry: string) => unknown) => z.string().superRefine(readableBy(read));
const replacement = z
  .strictObject({ pattern: z.string(), replacement: z.string() })
  .superRefine(readableBy(compileReplacement));

export const ruleSettings = {
  allowedDomains: list(entry(domainMatcher), 'a list of domains', {
    label: 'Allowed domains',
    description: 'Crawl only these domains and their subdomains.',
    flag: 'allow-domain',
  }),
  blockedDomains: list(entry(domainMatcher), 'a list of domains', {
    label: 'Blocked domains',
    description: 'Never request these domains or their subdomains.',
    flag: 'block-domain',
  }),
  includePaths: list(entry(pathMatcher), 'a list of paths', {
    label: 'Included paths',
    description: 'Crawl only paths that start with one of these.',
    flag: 'include-path',
  }),
  excludePaths: list(entry(pathMatcher), 'a list of paths', {
    label: 'Excluded paths',
    description:
      'Never request paths that start with one of these: /login spares /login-help, /login* does not.',
    flag: 'exclude-path',
  }),
  allowedExtensions: list(entry(extensionMatcher), 'a list of extensions', {
    label: 'Allowed extensions',
    description: 'Crawl only URLs with one of these file extensions, or with none.',
    flag: 'allow-extension',
  }),
  blockedExtensions: list(entry(extensionMatcher), 'a list of extensions', {
    label: 'Blocked extensions',
    description: 'Never request URLs with one of these file extensions.',
    flag: 'block-extension',
  }),
  excludeParams: list(entry(paramMatcher), 'a list of parameter names', {
    label: 'Excluded parameters',
    description: 'Never request URLs that have one of these query parameters, even blank.',
    flag: 'exclude-param',
  }),
  includePatterns: list(entry(patternMatcher), 'a list of regular expressions', {
    label: 'Included patterns',
    description: 'Crawl only URLs that match one of these regular expressions.',
    flag: 'include',
  }),
  excludePatterns: list(entry(patternMatcher), 'a list of regular expressions', {
    label: 'Excluded patterns',
    description: 'Never request URLs that match one of these regular expressions.',
    flag: 'exclude',
  }),
  rewrites: setting('structured', z.array(replacement).default([]), 'a list of { pattern, replacement }', {
    label: 'Replacements',
    description:
      'Regular-expression replacements applied to the site’s URLs, in order. $1 is the first group.',
    flag: 'rewrite',
  }),
  stripParams: list(entry(paramMatcher), 'a list of parameter names', {
    label: 'Stripped parameters',
    description: 'Remove these query parameters from the site’s URLs. * stands for any text, as in utm_*.',
    flag: 'strip-param',
  }),
  dropQuery: toggle(false, {
    label: 'Drop the query',
    description: 'Remove the whole query from the site’s URLs.',
  }),
  hashRoutes: toggle(false, {
    label: 'Hash routes are pages',
    description: 'Treat #/route and #!route as pages of their own.',
  }),
};
