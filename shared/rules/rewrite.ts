import type { Config } from '../config.ts';
import { compileReplacement, paramNameMatcher } from './matchers.ts';
import { paramName, parseUrl, queryPairs } from './url-parts.ts';

export { isHashRoute } from './url-parts.ts';

type Rewrite = (url: string) => string;

/** Leaves the parameters that stay byte for byte: a server may tell `%20` from `+`. */
function withoutParams(isStripped: (name: string) => boolean): Rewrite {
  return (url) => {
    const start = url.search(/[?#]/);
    if (url[start] !== '?') return url;
    const pairs = queryPairs(url);
    const kept = pairs.filter((pair) => !isStripped(paramName(pair).toLowerCase()));
    if (kept.length === pairs.length && kept.length > 0) return url;
    const hash = url.indexOf('#');
    return (
      url.slice(0, start) + (kept.length > 0 ? `?${kept.join('&')}` : '') + (hash < 0 ? '' : url.slice(hash))
    );
  };
}

/** A result that is no web address is discarded, so a rewrite can never lead a crawl to a `file:` URL. */
function guarded(replace: Rewrite): Rewrite {
  return (url) => {
    const replaced = replace(url);
    if (replaced === url) return url;
    const parsed = parseUrl(replaced);
    return parsed && /^https?:$/.test(parsed.protocol) ? parsed.href : url;
  };
}

/** Applies the replacements in order and then strips parameters. Null when there is nothing to do. */
export function createRewriter({
  rewrites = [],
  stripParams = [],
  dropQuery = false,
}: Partial<Pick<Config, 'rewrites' | 'stripParams' | 'dropQuery'>>): Rewrite | null {
  const steps = rewrites.map((rewrite) => guarded(compileReplacement(rewrite)));
  const names = stripParams.map(paramNameMatcher);
  if (dropQuery || names.length > 0)
    steps.push(withoutParams((name) => dropQuery || names.some((matches) => matches(name))));
  return steps.length === 0 ? null : (url) => steps.reduce((current, step) => step(current), url);
}
