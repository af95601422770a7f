import { type ConfigInput, parseConfig, SETTINGS } from '../config.ts';
import type { Matcher } from './matchers.ts';
import { ALLOW_LISTS, EXCLUSIONS, RULE_KINDS, type RuleList, ruleSentence } from './rule-kinds.ts';
import { urlParts } from './url-parts.ts';

export type CrawlRulesOptions = Pick<ConfigInput, RuleList>;

export interface RuleDecision {
  allowed: boolean;
  /** An `excluded` URL is never requested. One that is `not-included` is still checked, but not crawled. */
  effect: 'excluded' | 'not-included' | 'included' | 'no-rule';
  /** The option that decided, such as `excludePaths`. */
  setting: RuleList | null;
  /** Its entry that matched; null when the URL matched no entry of an allow list. */
  value: string | null;
  sentence: string;
}

interface CompiledList {
  setting: RuleList;
  rules: { value: string; matches: Matcher }[];
}

const NO_RULE: RuleDecision = Object.freeze({
  allowed: true,
  effect: 'no-rule',
  setting: null,
  value: null,
  sentence: 'No rule applies.',
});

/**
 * Decides which URLs a crawl takes. An exclusion always wins, a URL must match every allow list
 * that has entries, and no rules allow everything.
 */
export class CrawlRules {
  readonly #exclusions: CompiledList[];
  readonly #allowLists: CompiledList[];

  /** Throws a `SiteloupeError` for an unknown option or a bad entry. A crawl's other options are ignored. */
  constructor(options: CrawlRulesOptions = {}) {
    const relevant = Object.entries(options).filter(([key]) => key in RULE_KINDS || !(key in SETTINGS));
    const config = parseConfig(Object.fromEntries(relevant));
    const compile = (lists: readonly RuleList[]) =>
      lists
        .filter((setting) => config[setting].length > 0)
        .map((setting) => ({
          setting,
          rules: config[setting].map((value) => ({ value, matches: RULE_KINDS[setting].matcher(value) })),
        }));
    this.#exclusions = compile(EXCLUSIONS);
    this.#allowLists = compile(ALLOW_LISTS);
  }

  /** Whether an absolute URL may be crawled. */
  allows(url: string): boolean {
    return this.explain(url).allowed;
  }

  /** As `allows`, with the rule that decided. */
  explain(url: string): RuleDecision {
    if (this.#exclusions.length === 0 && this.#allowLists.length === 0) return NO_RULE;
    const parts = urlParts(url);
    for (const { setting, rules } of this.#exclusions) {
      const value = rules.find((rule) => rule.matches(parts))?.value;
      if (value === undefined) continue;
      const sentence = `Excluded by the rule “${ruleSentence(setting, [value])}”.`;
      return { allowed: false, effect: 'excluded', setting, value, sentence };
    }
    let decision = NO_RULE;
    for (const { setting, rules } of this.#allowLists) {
      const value = rules.find((rule) => rule.matches(parts))?.value;
      if (value !== undefined) {
        const sentence = `Included by the rule “${ruleSentence(setting, [value])}”.`;
        decision = { allowed: true, effect: 'included', setting, value, sentence };
      } else if (!RULE_KINDS[setting].exempts?.(parts)) {
        const values = rules.map((rule) => rule.value);
        const sentence = `Outside the rule “${ruleSentence(setting, values)}”.`;
        return { allowed: false, effect: 'not-included', setting, value: null, sentence };
      }
    }
    return decision;
  }
}
