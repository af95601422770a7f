import { z } from 'zod';
import { list, setting, toggle } from './setting.ts';

const entry = z.string().min(1);

export const ruleSettings = {
  allowedDomains: list(entry, 'a list of domains', {
    label: 'Allowed domains',
    description: 'Crawl only these domains and their subdomains.',
    flag: 'allow-domain',
  }),
  blockedDomains: list(entry, 'a list of domains', {
    label: 'Blocked domains',
    description: 'Never request these domains or their subdomains.',
    flag: 'block-domain',
  }),
  includePaths: list(entry, 'a list of paths', {
    label: 'Included paths',
    description: 'Crawl only paths that start with one of these.',
    flag: 'include-path',
  }),
  excludePaths: list(entry, 'a list of paths', {
    label: 'Excluded paths',
    description: 'Never request paths that start with one of these.',
    flag: 'exclude-path',
  }),
  allowedExtensions: list(entry, 'a list of extensions', {
    label: 'Allowed extensions',
    description: 'Crawl only URLs with one of these file extensions.',
    flag: 'allow-extension',
  }),
  blockedExtensions: list(entry, 'a list of extensions', {
    label: 'Blocked extensions',
    description: 'Never request URLs with one of these file extensions.',
    flag: 'block-extension',
  }),
  excludeParams: list(entry, 'a list of parameter names', {
    label: 'Excluded parameters',
    description: 'Never request URLs that have one of these query parameters, even blank.',
    flag: 'exclude-param',
  }),
  includePatterns: list(entry, 'a list of regular expressions', {
    label: 'Included patterns',
    description: 'Crawl only URLs that match one of these regular expressions.',
    flag: 'include',
  }),
  excludePatterns: list(entry, 'a list of regular expressions', {
    label: 'Excluded patterns',
    description: 'Never request URLs that match one of these regular expressions.',
    flag: 'exclude',
  }),
  rewrites: setting(
    'structured',
    z.array(z.strictObject({ pattern: entry, replacement: z.string() })).default([]),
    'a list of { pattern, replacement }',
    {
      label: 'Replacements',
      description: 'Regular-expression replacements applied to every discovered URL, in order.',
      flag: 'rewrite',
    },
  ),
  stripParams: list(entry, 'a list of parameter names', {
    label: 'Stripped parameters',
    description: 'Remove these query parameters from discovered URLs.',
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
