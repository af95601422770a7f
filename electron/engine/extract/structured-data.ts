import { messageOf } from '../../../shared/errors.ts';
import type { PageFacts } from '../../../shared/facts.ts';
import { clip, collapseSpace } from './main-text.ts';

const MAX_ITEMS = 50;
const MAX_PROPERTIES = 100;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const hasValue = (value: unknown) =>
  Array.isArray(value) ? value.length > 0 : value !== null && value !== '';

/** Adds what one JSON-LD script declares, or why it cannot be read. */
export function readJsonLd(
  json: string,
  facts: Pick<PageFacts, 'structuredData' | 'structuredDataErrors'>,
): void {
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch (error) {
    if (facts.structuredDataErrors.length < MAX_ITEMS) {
      facts.structuredDataErrors.push(clip(collapseSpace(messageOf(error)), 200));
    }
    return;
  }
  const items = [parsed].flat().flatMap((item) => (isObject(item) && item['@graph'] ? item['@graph'] : item));
  for (const item of items.filter(isObject).slice(0, MAX_ITEMS - facts.structuredData.length)) {
    const [type] = [item['@type']].flat();
    // An item with only an @id refers to one that is described elsewhere.
    if (typeof type !== 'string' && '@id' in item) continue;
    facts.structuredData.push({
      type:
        typeof type === 'string' ? clip(type.replace(/^(https?:\/\/schema\.org\/|schema:)/, ''), 100) : '',
      properties: Object.keys(item)
        .filter((key) => !key.startsWith('@') && key.length < 100 && hasValue(item[key]))
        .slice(0, MAX_PROPERTIES),
    });
  }
}
