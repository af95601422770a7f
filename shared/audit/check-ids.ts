/** Worst first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const isAtLeast = (severity: Severity, least: Severity) =>
  SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(least);

/** The public names of the built-in checks. The engine's registry must define exactly these. */
export const CHECK_IDS_BY_CATEGORY = {
  Responses: ['client-error', 'server-error', 'no-response', 'soft-404', 'slow-response', 'unverified-url'],
  Redirects: ['redirect-loop', 'redirect-chain', 'temporary-redirect', 'meta-refresh', 'link-to-redirect'],
  Links: [
    'broken-internal-link',
    'broken-external-link',
    'broken-resource',
    'invalid-link',
    'missing-fragment',
    'link-to-private-host',
    'nofollow-internal-link',
    'empty-anchor-text',
    'generic-anchor-text',
    'too-many-links',
  ],
  Structure: ['deep-page', 'dead-end-page', 'single-inlink', 'only-nofollow-inlinks', 'orphan-page'],
  Indexing: [
    'noindex',
    'home-page-noindex',
    'page-nofollow',
    'blocked-by-robots',
    'resource-blocked-by-robots',
    'robots-unusable',
    'directive-outside-head',
    'ai-crawlers-blocked',
  ],
  Canonicals: [
    'canonical-missing',
    'canonical-conflict',
    'canonical-target-unusable',
    'canonical-chain',
    'canonical-relative',
    'canonicalised',
    'pagination-broken',
  ],
  Titles: ['title-missing', 'title-multiple', 'title-duplicate', 'title-too-long', 'title-too-short'],
  Descriptions: [
    'description-missing',
    'description-multiple',
    'description-duplicate',
    'description-too-long',
    'description-too-short',
  ],
  Headings: ['h1-missing', 'h1-multiple', 'h1-duplicate', 'h1-too-long', 'heading-level-skipped'],
  Content: ['thin-content', 'duplicate-content', 'near-duplicate-content', 'placeholder-text'],
  Languages: [
    'hreflang-invalid',
    'hreflang-no-return-link',
    'hreflang-target-unusable',
    'hreflang-conflict',
    'hreflang-no-self-reference',
    'lang-missing',
  ],
  Sitemaps: [
    'sitemap-missing',
    'sitemap-invalid',
    'sitemap-too-large',
    'sitemap-url-unusable',
    'page-not-in-sitemap',
  ],
  Security: [
    'insecure-page',
    'insecure-link',
    'mixed-content',
    'insecure-form',
    'certificate-problem',
    'security-headers-missing',
  ],
  Images: ['image-alt-missing', 'image-alt-too-long', 'image-too-large', 'image-size-missing'],
  Markup: [
    'structured-data-invalid',
    'structured-data-incomplete',
    'viewport-missing',
    'open-graph-missing',
    'html-too-large',
    'not-compressed',
  ],
  URLs: ['url-too-long', 'url-untidy', 'url-tracking-parameters', 'url-repeating-path'],
  JavaScript: [
    'rendered-robots-differ',
    'rendered-canonical-differs',
    'rendered-title-differs',
    'rendered-links-differ',
    'script-error',
  ],
} as const;

export type Category = keyof typeof CHECK_IDS_BY_CATEGORY;
export type CheckId = (typeof CHECK_IDS_BY_CATEGORY)[Category][number];

export const CHECK_IDS: CheckId[] = Object.values(CHECK_IDS_BY_CATEGORY).flat();
