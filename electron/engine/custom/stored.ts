import { createHash } from 'node:crypto';
import { type Extraction, extractionSettings } from '../../../shared/config/extraction.ts';
import { decodeBody, unpackBody } from '../extract/body.ts';
import { type Db, sql } from '../store/sqlite.ts';

/** Of `crawl_urls u`: the pages that rules read. */
export const READ_PAGES = "u.crawled = 1 AND u.content_type IS NOT 'text/css'";

export function ruleId({
  kind,
  query,
  attribute = '',
  first = false,
  visibleText = false,
}: Extraction): number {
  const meaning = JSON.stringify([kind, query, attribute, first, visibleText]);
  return createHash('sha256').update(meaning).digest().readUIntBE(0, 6);
}

/** Asked for with every query of `pages`, so it does not parse the crawl's other settings. */
export function crawlRules(db: Db, crawlId: number): Extraction[] {
  const json = sql<string | null>(db, "SELECT config -> 'extractions' FROM crawls WHERE id = ?")
    .pluck()
    .get(crawlId);
  return extractionSettings.extractions.schema.safeParse(JSON.parse(json ?? '[]')).data ?? [];
}

/** As the crawl read it: after its scripts, if it was rendered. */
export function storedHtml(db: Db, documentId: number | null): string | null {
  const body = sql<{ data: Uint8Array; encoding: string | null }>(
    db,
    `SELECT data, facts ->> 'encoding' AS encoding FROM documents JOIN bodies ON hash = body_hash
     WHERE documents.id = ? AND facts IS NOT NULL`,
  ).get(documentId);
  return body ? decodeBody(unpackBody(body.data), body.encoding ?? 'utf-8') : null;
}
