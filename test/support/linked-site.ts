import { links, page, type Route, redirect } from './site.ts';

/**
 * Ten pages. The guide is a chain, one click deeper with each step, and its last step has a broken link.
 * Only the menu leads to /about, and only the sitemap to the two pages of /island/.
 */
export function linkedSite(): Record<string, Route> {
  const withMenu = (title: string, body = '') =>
    page(title, `<nav>${links('/', '/about')}</nav><main>${body}</main>`);
  return {
    '/': withMenu(
      'Home',
      links('/guide/1', '/blog/first', '/old-post', 'http://127.0.0.1:1/partner', 'mailto:a@b.test'),
    ),
    '/about': withMenu('About &lt;us&gt; &amp; \u0001 "them"', '<a href="/guide/1" rel="nofollow">Guide</a>'),
    '/guide/1': withMenu('Step one', links('/guide/2', '/guide/2#top', '/guide/1')),
    '/guide/2': withMenu('Step two', links('/guide/3')),
    '/guide/3': withMenu('Step three', links('/guide/4')),
    '/guide/4': withMenu('Step four', links('/guide/gone')),
    '/blog/first': withMenu('First post', links('/blog/second', '/guide/1')),
    '/blog/second': page('Second post'),
    '/old-post': redirect('/blog/second'),
    '/island/a': page('Island A', links('/island/b')),
    '/island/b': page('Island B', links('/island/a')),
    '/sitemap.xml': (request) => ({
      headers: { 'content-type': 'application/xml' },
      body: `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>http://${request.headers.host}/island/a</loc></url></urlset>`,
    }),
  };
}
