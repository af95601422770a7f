import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lookup } from 'mrmime';
import { z } from 'zod';
import { packageRoot } from '../../base/package-root.ts';

export interface DemoReply {
  status: number;
  type: string;
  body: string;
  location?: string;
}

/** Replies by path, whatever the query. */
export interface DemoSite {
  replies: Map<string, DemoReply>;
  notFound: DemoReply;
}

const answers = z.record(
  z.string(),
  z.object({
    status: z.int(),
    heading: z.string().default('Moved'),
    location: z.string().optional(),
    sitemap: z.boolean().default(false),
  }),
);
const HTML = 'text/html; charset=utf-8';
const folder = join(packageRoot, 'resources', 'demo-site');
const read = (...path: string[]) => readFileSync(join(folder, ...path), 'utf8').replaceAll('\r\n', '\n');

interface Page {
  path: string;
  fields: Partial<Record<string, string>>;
  body: string;
}

/** A file holds one section's pages. Each is a line "=== /path", then "name: value" lines, then its HTML. */
function readPages(file: string): Page[] {
  return read('pages', file)
    .split(/^=== /m)
    .slice(1)
    .map((text) => {
      const [path = '', ...lines] = text.trim().split('\n');
      const fields = Object.fromEntries(
        lines.flatMap((line) => (/^\w+: /.test(line) ? [line.split(/: (.*)/)] : [])),
      );
      const part = fields.part === 'none' ? '' : read('parts', file);
      return { path, fields, body: `${lines.slice(Object.keys(fields).length).join('\n')}\n${part}` };
    });
}

function headOf({ path, fields, body }: Page): string {
  const opening = /<p>(.*?)<\/p>/.exec(body)?.[1]?.replace(/<[^>]*>/g, '') ?? '';
  const description = fields.description ?? opening.replace(/^(.{100,135})\s.*/, '$1…');
  return [
    `<title>${fields.title}</title>`,
    `<meta property="og:title" content="${fields.title}">`,
    '<meta property="og:type" content="website">',
    `<meta property="og:url" content="{{origin}}${path}">`,
    '<meta property="og:image" content="{{origin}}/static/bicycle.svg">',
    description === 'none' ? '' : `<meta name="description" content="${description}">`,
    fields.head?.includes('canonical') ? '' : `<link rel="canonical" href="{{origin}}${path}">`,
    fields.head ?? '',
  ].join('\n');
}

/** The demo business, and the other site that its external links lead to. */
export function loadDemoSites(origin: string, partnerOrigin: string): { site: DemoSite; partner: DemoSite } {
  const layout = read('layout.html');
  const reply = (type: string, text: string, status = 200): DemoReply => ({
    status,
    type,
    body: text.replaceAll('{{origin}}', origin).replaceAll('{{partner}}', partnerOrigin),
  });
  const inLayout = (head: string, body: string, lang = 'en') =>
    layout.replace('{{lang}}', lang).replace('{{head}}', head).replace('{{body}}', body);
  const sitePage = (heading: string) =>
    inLayout(`<title>${heading}</title>`, `<h1>${heading}</h1><p>Sorry, we cannot show you this page.</p>`);
  const partnerPage = (heading: string) =>
    `<!doctype html><html lang="en"><title>${heading}</title><h1>${heading}</h1><p>This stands in for another site.</p>`;
  const siteOf = (planted: z.output<typeof answers>, page: (heading: string) => string): DemoSite => ({
    replies: new Map(
      Object.entries(planted).map(([path, { status, heading, location }]) => [
        path,
        { ...reply(HTML, page(heading), status), location },
      ]),
    ),
    notFound: reply(HTML, page('Page not found'), 404),
  });

  const planted = z.object({ site: answers, partner: answers }).parse(JSON.parse(read('answers.json')));
  const site = siteOf(planted.site, sitePage);
  const pages = readdirSync(join(folder, 'pages')).sort().flatMap(readPages);
  for (const page of pages) {
    const source = pages.find(({ path }) => path === page.fields.copy) ?? page;
    site.replies.set(
      page.path,
      reply(HTML, inLayout(headOf({ ...source, path: page.path }), source.body, source.fields.lang)),
    );
  }
  for (const name of readdirSync(join(folder, 'static'))) {
    const path = name === 'robots.txt' ? '/robots.txt' : `/static/${name}`;
    site.replies.set(path, reply(lookup(name) ?? 'text/plain', read('static', name)));
  }
  const listed = [
    ...pages.filter(({ fields }) => fields.sitemap !== 'no').map(({ path }) => path),
    ...Object.keys(planted.site).filter((path) => planted.site[path]?.sitemap),
  ].map((path) => `<url><loc>{{origin}}${path}</loc></url>\n`);
  const sitemap = `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${listed.join('')}</urlset>\n`;
  site.replies.set('/sitemap.xml', reply('application/xml', sitemap));
  return { site, partner: siteOf(planted.partner, partnerPage) };
}
