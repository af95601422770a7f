/** What one pass over an HTML page saw. No judgement: the checks bring that. */
export interface PageFacts {
  encoding: string;
  /** Every `<title>` outside SVG, white space collapsed. The first is the page's title. */
  titles: string[];
  descriptions: string[];
  h1s: string[];
  /** From the markup and the Link header, in that order. `url` is null when `href` cannot be parsed. */
  canonicals: { href: string; url: string | null; from: 'head' | 'body' | 'header' }[];
  /** The `content` of robots and googlebot meta tags, in lower case. X-Robots-Tag stays in the headers. */
  robots: string[];
  lang: string | null;
  /** Words outside menus and footers. */
  wordCount: number;
  /** Hash of the main text, for exact duplicates and soft 404s. */
  textHash: string;
  /** The start of the main text, for previews and for telling error and parking pages. */
  excerpt: string;
  /** The target of a meta refresh outside `<noscript>`. */
  refresh: { url: string; seconds: number } | null;
  /** Scripts, and hardly any text or links without them. */
  looksEmpty: boolean;
}
