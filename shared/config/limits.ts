import { count, size } from './setting.ts';

const KB = 1024;
const MB = KB * KB;

export const limitSettings = {
  maxBodyBytes: size(32 * MB, KB, 256 * MB, {
    label: 'Largest page',
    description: 'A body is cut off at this size, counted after decompression.',
    flag: 'max-body-size',
  }),
  maxLinksPerPage: count(100_000, 1, 10_000_000, {
    label: 'Links per page',
    description: 'Links beyond this many on one page, or beyond 32 MB of URLs, are left out.',
  }),
  maxUrlLength: count(8192, 16, 1_000_000, {
    label: 'Longest URL',
    description: 'Longer URLs are not requested.',
  }),
  maxNesting: count(512, 16, 10_000, {
    label: 'Element nesting',
    description: 'Elements nested deeper than this are read as siblings, as browsers do.',
  }),
  maxRedirects: count(20, 0, 100, {
    label: 'Redirects in a row',
    description: 'A longer chain is reported as broken. Browsers give up at 20.',
  }),
  maxPathRepeats: count(4, 1, 1000, {
    label: 'Path repeats',
    description:
      'A URL whose path repeats a run of folders more often than this in a row is taken for a trap.',
  }),
  maxSitemapBytes: size(200 * MB, KB, 2048 * MB, {
    label: 'Largest sitemap',
    description: 'A sitemap is cut off at this size, counted after decompression.',
    flag: 'max-sitemap-size',
  }),
  maxSitemapNesting: count(5, 0, 100, {
    label: 'Sitemap nesting',
    description: 'How many levels of sitemap indexes are followed.',
  }),
  maxRobotsBytes: size(500 * KB, KB, 32 * MB, {
    label: 'Largest robots.txt',
    description: 'Lines past this size are ignored, as search engines do.',
    flag: 'max-robots-size',
  }),
  maxUrls: count(5_000_000, 1, 16_000_000, {
    label: 'URLs per crawl',
    description: 'Once a crawl knows this many URLs, it records further ones without asking for them.',
  }),
};
