import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { crawl } from './crawl.ts';
import { makeScratch } from './scratch.ts';
import { file, links, page, redirect, startSite } from './site.ts';

const product = (name: string, price: string, date: string) =>
  `<!doctype html><html lang="de"><head><title>${name}</title></head><body><h1>${name}</h1><h2>Zutaten <b>und</b> Preis</h2><h2>Mehr</h2>
<p class="price">ab ${price}&nbsp;€</p><time>${date}</time><img src="/cake.png">${links('/')}</body></html>`;

/** A small site with a blog and a shop, a dead link in each, and an old phone number on two pages. */
export async function startBakery() {
  const server = await startSite({
    '/': page(
      'Bakery',
      links(
        '/blog/one',
        '/blog/two',
        '/p/tart',
        '/p/cake',
        '/p/bun',
        '/moved',
        'https://elsewhere.invalid/p/x',
      ),
    ),
    '/blog/one': page(
      'Blog',
      `Call 020&nbsp;7946 <b>0000</b>.\n<a href="/blog/gone">first</a>\n<p>Or</p>\n<a href="/blog/gone">second</a>`,
    ),
    '/blog/two': page('Blog two', `<script>// 020 7946 0000</script>${links('/')}`),
    '/p/tart': product('Tart', '9,50', '3. März 2024').replace('</body>', `${links('/p/gone')}</body>`),
    '/p/cake': product('Cake', '1.299', '04.01.2025'),
    '/p/bun': product('Bun', '80', '2023-12-24'),
    '/moved': redirect('/blog/two'),
    '/cake.png': file('image/png'),
  });
  const listed = ['/', '/blog/gone'].map((path) => `<url><loc>${server.url(path)}</loc></url>`).join('');
  server.routes['/sitemap.xml'] = file(
    'application/xml',
    `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${listed}</urlset>`,
  );
  return server;
}

/** Serves the bakery for the tests of a suite, and crawls it once into `file`. */
export function bakeryForSuite() {
  const { folder, remove } = makeScratch();
  const suite = { file: join(folder, 'bakery.siteloupe'), server: undefined };
  beforeAll(async () => {
    suite.server = await startBakery();
    await crawl(suite.server, { file: suite.file, external: false });
  });
  afterAll(async () => {
    await suite.server.close();
    remove();
  });
  return suite;
}
