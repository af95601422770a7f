import { type CSSToken, TokenType, tokenizer } from '@csstools/css-tokenizer';

export interface CssLink {
  href: string;
  kind: 'stylesheet' | 'css-url';
  /** Offsets into the CSS. */
  span: [start: number, end: number];
}

const MAY_HAVE_LINKS = /url\(|@import|image-set\(|\\/i;

/** What a browser would load for this CSS: `url()`, `@import` and the strings of `image-set()`. */
export function* cssLinks(css: string): Generator<CssLink> {
  if (!MAY_HAVE_LINKS.test(css)) return;
  const tokens = tokenizer({ css });
  const functions: string[] = [];
  let atRule = '';
  const linkOf = (href: string, token: CSSToken): CssLink[] =>
    atRule === 'namespace' || atRule === 'supports' || atRule.endsWith('document') || /^\s*(#|$)/.test(href)
      ? []
      : [{ href, kind: atRule === 'import' ? 'stylesheet' : 'css-url', span: [token[2], token[3] + 1] }];

  for (let token = tokens.nextToken(); token[0] !== TokenType.EOF; token = tokens.nextToken()) {
    if (token[0] === TokenType.URL) yield* linkOf(token[4].value, token);
    else if (token[0] === TokenType.String) {
      const within = functions.at(-1);
      const isUrl =
        within === undefined ? atRule === 'import' : within === 'url' || within.endsWith('image-set');
      if (isUrl) yield* linkOf(token[4].value, token);
    } else if (token[0] === TokenType.Function) functions.push(token[4].value.toLowerCase());
    else if (token[0] === TokenType.OpenParen) functions.push('');
    else if (token[0] === TokenType.CloseParen) functions.pop();
    else if (token[0] === TokenType.AtKeyword) atRule = token[4].value.toLowerCase();
    else if (token[0] === TokenType.Semicolon || token[0] === TokenType.OpenCurly) atRule = '';
  }
}
