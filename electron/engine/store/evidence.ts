import { hasLetterEscape } from '../../../shared/escape-case.ts';
import { type Db, sql } from './sqlite.ts';
import { internUrl } from './urls.ts';

/** One thing that a source outside the crawl says about URLs, such as their clicks. It is a column of `pages`. */
export interface EvidenceField {
  /** The feature that gathers the field. */
  kind: 'traffic' | 'google' | 'logs' | 'browser';
  key: string;
  label: string;
  type: 'integer' | 'number' | 'text';
  /** Whether the field is a count, which adds up over pages. */
  summed: boolean;
  /** The file or service that the values came from. */
  source: string;
}

export type StoredField = EvidenceField & { id: number; importedAt: number };

export function evidenceFields(db: Db): StoredField[] {
  return sql<Omit<StoredField, 'summed'> & { summed: number }>(
    db,
    'SELECT id, kind, key, label, type, summed, source, imported_at AS importedAt FROM evidence_fields ORDER BY id',
  )
    .all()
    .map((field) => ({ ...field, summed: field.summed === 1 }));
}

/** The SQL for a field's value at the URL that the expression `url` gives, or for null where it has none. */
export const evidenceSql = ({ id }: StoredField, url: string) =>
  `(SELECT ev.value FROM evidence_urls eu CROSS JOIN evidence_values ev
    ON eu.url = ${url} AND ev.evidence_url_id = eu.id AND ev.field_id = ${id})`;

/** The URLs with imported traffic that some crawl of the project has asked for. */
export const requestedTrafficUrls = (db: Db): string[] =>
  sql<string>(
    db,
    `SELECT e.url FROM evidence_urls e CROSS JOIN urls u ON u.url = e.url
     WHERE e.kind = 'traffic' AND EXISTS (SELECT 1 FROM observations WHERE url_id = u.id) ORDER BY e.id`,
  )
    .pluck()
    .all();

/** Adds values to a field, or replaces those of the same URLs. Call it inside `storeAndAudit`. */
export function storeEvidence(
  db: Db,
  field: EvidenceField,
  byUrl: Iterable<[string, number | string]>,
  now = Date.now(),
): void {
  const id = sql<number>(
    db,
    `INSERT INTO evidence_fields (kind, key, label, type, summed, source, imported_at)
     VALUES (@kind, @key, @label, @type, @summed, @source, @now)
     ON CONFLICT (key) DO UPDATE SET source = @source, imported_at = @now RETURNING id`,
  )
    .pluck()
    .get({ ...field, summed: Number(field.summed), now });
  const addUrl = sql(db, 'INSERT OR IGNORE INTO evidence_urls (url, kind) VALUES (?, ?)');
  const setValue = sql(
    db,
    'INSERT OR REPLACE INTO evidence_values SELECT id, ?, ? FROM evidence_urls WHERE url = ? AND kind = ?',
  );
  for (const [url, value] of byUrl) {
    // A later crawl that meets this URL then spells its escapes the same way.
    if (hasLetterEscape(url)) internUrl(db, url);
    addUrl.run(url, field.kind);
    setValue.run(id, value, url, field.kind);
  }
}

/** Removes the fields with these keys, along with their values. Call it inside `storeAndAudit`. */
export function removeEvidence(db: Db, keys: string[]): void {
  for (const key of keys) sql(db, 'DELETE FROM evidence_fields WHERE key = ?').run(key);
  db.exec(`DELETE FROM evidence_values WHERE field_id NOT IN (SELECT id FROM evidence_fields);
    DELETE FROM evidence_urls WHERE id NOT IN (SELECT evidence_url_id FROM evidence_values)`);
}

/** The values of the field with this key, by URL. There are none if the project lacks the field. */
export const evidenceByUrl = <Value extends number | string>(db: Db, key: string) =>
  new Map(
    sql<[string, Value]>(
      db,
      `SELECT u.url, v.value FROM evidence_fields f CROSS JOIN evidence_values v ON v.field_id = f.id
       CROSS JOIN evidence_urls u ON u.id = v.evidence_url_id WHERE f.key = ?`,
    )
      .raw()
      .all(key),
  );

/** The imported figures that add up over pages, such as clicks. */
export const trafficCounts = (db: Db) =>
  evidenceFields(db).filter(({ kind, summed }) => kind === 'traffic' && summed);
