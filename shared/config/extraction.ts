import { z } from 'zod';
import { compilePattern, entryProblem } from '../rules/matchers.ts';
import { setting } from './setting.ts';

const SELECTOR_KINDS = ['text', 'html', 'attribute', 'count'] as const;
const PATTERN_KINDS = ['regex', 'matches', 'not-matches'] as const;
export const EXTRACTION_KINDS = [...SELECTOR_KINDS, ...PATTERN_KINDS, 'contains', 'not-contains'] as const;
export type ExtractionKind = (typeof EXTRACTION_KINDS)[number];

export const VALUE_TYPES = ['number', 'date'] as const;

const MAX_RULES = 100;
const MAX_NAME_LENGTH = 60;

export const extractionShape = z.strictObject({
  name: z.string().trim(),
  kind: z.enum(EXTRACTION_KINDS).default('text'),
  /** A CSS selector or an XPath, a regular expression or plain text, by `kind`. */
  query: z.string(),
  attribute: z.string().trim().optional(),
  /** Only the first match, not all of them. */
  first: z.boolean().optional(),
  /** Searches the text that a visitor reads, not the HTML. */
  visibleText: z.boolean().optional(),
  /** Reads the first match as a number or a date, which then sorts and compares as one. */
  as: z.enum(VALUE_TYPES).optional(),
});

export type Extraction = z.output<typeof extractionShape>;

export const usesSelector = (kind: ExtractionKind) => SELECTOR_KINDS.some((known) => known === kind);

export const isSearch = (kind: ExtractionKind) => /contains|matches/.test(kind);

/** No CSS selector starts with a slash, a bracket or a function. */
export const isXPath = (query: string) => /^\s*(\.{0,2}\/|[a-z-]*\s*\()/.test(query);

/** Its column of `pages`. The prefix keeps it apart from the built-in ones. */
export const extractionKey = (name: string) =>
  `custom_${(name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('_')}`;

export function nameProblem(name: string, others: Extraction[]): string | null {
  const key = extractionKey(name);
  if (key === extractionKey('')) return 'a name needs a letter or a digit';
  if (name.length > MAX_NAME_LENGTH) return `a name has at most ${MAX_NAME_LENGTH} characters`;
  return others.some((other) => extractionKey(other.name) === key) ? `two rules are called "${name}"` : null;
}

/** All that can be told without a selector engine, which only the engine loads. */
export function queryProblem({ kind, query, attribute, as }: Extraction): string | null {
  if (!query.trim()) return 'there is nothing to look for';
  if (kind === 'attribute' && !attribute) return 'the attribute’s name is missing';
  if (as && (kind === 'count' || isSearch(kind))) return `what ${kind} gives cannot be read as a ${as}`;
  return PATTERN_KINDS.some((known) => known === kind) ? entryProblem(compilePattern, query) : null;
}

const shorthand = z.string().transform((text, context) => {
  const [, name, how = 'text', query] = /^([^:=]+)(?::([^=]+))?=(.*)$/s.exec(text) ?? [];
  const [, as, rest = how] = /^(number|date)(?::?(.+))?$/s.exec(how) ?? [];
  const kind = rest === as ? 'text' : rest;
  const reading = {
    ...(kind.startsWith('@') ? { kind: 'attribute', attribute: kind.slice(1) } : { kind }),
    ...(as && { as }),
  };
  const rule = extractionShape.safeParse({ name, query, ...reading }).data;
  if (rule) return rule;
  const message = `write name=selector, name:@attribute=selector or name:kind=query, where kind is one of ${EXTRACTION_KINDS.join(', ')}`;
  context.addIssue({ code: 'custom', message, continue: true });
  return { name: text, kind: 'text' as const, query: text };
});

const rules = z
  .array(z.union([shorthand, extractionShape]))
  .max(MAX_RULES)
  .superRefine((all, context) => {
    for (const [index, rule] of all.entries()) {
      const message = nameProblem(rule.name, all.slice(0, index)) ?? queryProblem(rule);
      if (message) context.addIssue({ code: 'custom', message });
    }
  });

export const extractionSettings = {
  extractions: {
    ...setting(
      'structured',
      rules.default([]),
      `a list of up to ${MAX_RULES} rules, each name=selector or { name, kind, query }`,
      {
        label: 'Custom extraction',
        description:
          'Adds a column to the pages report: price:number=.price, author=//a[@rel="author"], published:date@datetime=time, images:count=img, image:@src=img, sku:regex=SKU-(\\d+) or tagged:contains=gtag.',
        flag: 'extract',
      },
    ),
    shorthand: true,
  },
};
