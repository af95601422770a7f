// A single-page app whose every link arrives from /api. With data-routes="hash" on its root it routes by fragment.
import { createElement as h, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

const root = document.getElementById('root');
const prefix = root.dataset.routes === 'hash' ? '#' : '';
const route = prefix ? location.hash.slice(1) || '/' : location.pathname;

function App() {
  const [page, setPage] = useState(null);
  useEffect(() => {
    fetch(`/api${route}`).then(async (response) => setPage(await response.json()));
  }, []);
  useEffect(() => {
    if (page) document.title = page.title;
  }, [page]);
  if (!page) return h('p', null, 'Loading');
  return h(
    'main',
    null,
    h('h1', null, page.title),
    ...page.links.map((to) => h('a', { href: prefix + to }, to)),
  );
}

createRoot(root).render(h(App));
