import type { CheckState } from '../../../../shared/audit/results.ts';
import { originOf } from '../../base/site.ts';
import { rowInserter } from '../../store/insert-rows.ts';
import { sql } from '../../store/sqlite.ts';
import { type FindingMark, findingMarks } from '../mark-lookup.ts';
import { hopsFrom } from '../rank/build-layers.ts';
import type { Audit } from './audit.ts';
import { unlessReplaced } from './audit-writer.ts';
import type { FindingWriter, Fix } from './check.ts';
import type { PageLink } from './gather/links.ts';
import { storeLedger, type Tally } from './ledger.ts';
import { countLinkingPages, LinkingBlocks } from './linking-blocks.ts';
import { PageFixes } from './page-fixes.ts';
import type { RegisteredCheck } from './registry.ts';
import { DEFAULT_SCOPE } from './scopes.ts';
import { storeFix } from './store-fix.ts';

const ROWS_PER_TRANSACTION = 4096;
const VALUES_PER_ROW = 14;

/** A row that has a URL's id gets its text and its segment here. */
const insertFindings = rowInserter(
  VALUES_PER_ROW,
  (
    rows,
  ) => `INSERT INTO findings (audit_id, check_position, unlisted, url_id, url, detail, pages, status, note,
      counted_under, tally, tally_scored, tally_group, tally_rank, segment)
    SELECT column1, column2, column3, column4, coalesce(column5, (SELECT url FROM urls WHERE id = column4)),
      column6, column7, column8, column9, column10, column11, column12, column13, column14,
      (SELECT segment FROM crawl_urls WHERE crawl_id = (SELECT crawl_id FROM audits WHERE id = column1) AND url_id = column4)
    FROM (VALUES ${rows})`,
);

const insertStandIns = rowInserter(6, (rows) => `INSERT OR IGNORE INTO stand_ins VALUES ${rows}`);

const marksOf = ({ db, crawlId }: Audit) => findingMarks(db, crawlId);

/**
 * What a check has said of a URL. It has REPORTED it, and accounts for its fault with an OPEN or a MARKED finding,
 * which may be that on the URL ITSELF. As a linked URL, it is COUNTED.
 */
const SAID = { reported: 1, open: 2, marked: 4, itself: 8, counted: 16 };

interface Finding {
  url: number | string;
  detail: string;
  pages: number;
  causeId?: number;
  /** The check that counts the fault whatever is marked. */
  under?: string;
  tally?: { kind: Tally; scored?: number; group?: number; rank?: number };
}

/** Stores what one check reports, and with it what `apply-marks.ts` needs to follow a later mark. */
export class CheckWriter implements FindingWriter {
  readonly #audit: Audit;
  readonly #auditId: number;
  readonly #check: RegisteredCheck;
  readonly #position: number;
  /** The writers of the checks whose findings count in place of this one's. */
  readonly #repeated: CheckWriter[];
  readonly #marks: Map<number | string, FindingMark> | undefined;
  readonly #pageFixes: PageFixes;
  readonly #blocks = new LinkingBlocks();
  /** The SAID bits of each URL id. */
  #said: Uint8Array | undefined;
  /** For a URL id, the other URLs whose findings account for it. */
  readonly #explainers = new Map<number, Set<number>>();
  #values: (string | number | null)[] = [];
  #standIns: number[] = [];
  #fixes: { fix: Fix; parked: boolean }[] = [];
  #unlisted = 0;
  readonly #totals = { findings: 0, pages: 0, marked: 0, repeats: 0, scored: 0 };

  constructor(
    audit: Audit,
    auditId: number,
    check: RegisteredCheck,
    position: number,
    repeated: CheckWriter[],
  ) {
    this.#audit = audit;
    this.#auditId = auditId;
    this.#check = check;
    this.#position = position;
    this.#repeated = check.repeats?.includes(check.id) ? [...repeated, this] : repeated;
    this.#marks = audit.shared(marksOf).get(check.id);
    this.#pageFixes = new PageFixes((id) => audit.urlOf(id));
  }

  get hasFindings(): boolean {
    return this.#totals.findings > 0;
  }

  judges(urlId: number): boolean {
    return this.#audit.isInScope(urlId, this.#check.judges ?? DEFAULT_SCOPE);
  }

  isMarked(urlId: number): boolean {
    return this.#marks?.has(urlId) ?? false;
  }

  #say(urlId: number, bits: number): void {
    this.#said ??= new Uint8Array(this.#audit.traits.length);
    this.#said[urlId] = (this.#said[urlId] ?? 0) | bits;
  }

  #hasSaid(urlId: number, bits: number): boolean {
    return ((this.#said?.[urlId] ?? 0) & bits) !== 0;
  }

  #accountFor(urlId: number, otherId: number): void {
    this.#say(otherId, this.isMarked(urlId) ? SAID.marked : SAID.open);
    if (urlId === otherId) this.#say(otherId, SAID.itself);
    else this.#explainers.set(otherId, (this.#explainers.get(otherId) ?? new Set<number>()).add(urlId));
  }

  /** The check that counts this fault instead. A marked finding stands in only for one that is marked too. */
  #countedUnder(urlId: number, causeId: number): string | null {
    const bits = this.isMarked(urlId) ? SAID.open | SAID.marked : SAID.open;
    const other = this.#repeated.find((writer) => writer.#hasSaid(causeId, bits));
    return other ? other.#check.id : null;
  }

  /** Records the findings whose marks `#countedUnder` depends on. */
  #noteStandIns(urlId: number, causeId: number): void {
    this.#repeated.forEach((writer, preference) => {
      if (!writer.#hasSaid(causeId, SAID.open | SAID.marked)) return;
      const own = writer.#hasSaid(causeId, SAID.itself) ? [causeId] : [];
      for (const byId of [...own, ...(writer.#explainers.get(causeId) ?? [])])
        this.#standIns.push(this.#auditId, this.#position, urlId, preference, writer.#position, byId);
    });
  }

  counts(urlId: number, causeId = urlId): boolean {
    if (causeId !== urlId) this.#noteStandIns(urlId, causeId);
    return !this.isMarked(urlId) && this.#countedUnder(urlId, causeId) === null;
  }

  explains(urlId: number, otherId: number): void {
    for (const hop of hopsFrom(this.#audit.snapshot, otherId)) this.#accountFor(urlId, hop);
  }

  #groupOf(pageId: number): number {
    return this.#pageFixes.groupOf(
      this.#audit.templateOf(pageId) ?? '',
      this.#audit.roleOf(pageId) === 'listing',
    );
  }

  consider(pageId: number): void {
    if (!this.#check.perPage) this.#pageFixes.consider(this.#groupOf(pageId));
  }

  page(id: number, detail: string, causeId = id): void {
    const [scored, rank] = [Number(this.#audit.isScored(id)), this.#audit.rank[id] ?? 0];
    const tally = { kind: 'page' as const, scored, rank, group: this.#groupOf(id) };
    if (this.#add({ url: id, detail, pages: 1, causeId, tally }) === 'counts')
      this.#pageFixes.add({ id, detail, ...tally });
  }

  host(url: string, detail: string): void {
    const own = this.#audit.origins.get(originOf(url));
    const { scored, rank } = own?.scored ? own : { scored: this.#audit.scoredPageCount, rank: 1 };
    const fix = { pages: scored, scored, rank, target: url, exampleUrl: url, reason: detail };
    this.#addWithFix({ url, detail, pages: scored, tally: { kind: 'own', scored } }, () => fix);
  }

  own(urlId: number, detail: string, fixOf: () => Fix, causeId = urlId): void {
    const scored = Number(this.#audit.isScored(urlId));
    this.#addWithFix({ url: urlId, detail, pages: 1, causeId, tally: { kind: 'own', scored } }, fixOf);
  }

  link(pageId: number, link: PageLink): void {
    this.#blocks.add(this.#audit, pageId, link);
  }

  linked(urlId: number, detail: string, pages: number, fixOf: () => Fix, isAlone: boolean): void {
    this.#addWithFix({ url: urlId, detail, pages, tally: isAlone ? { kind: 'linked' } : undefined }, fixOf);
  }

  finding(url: number | string, detail: string, pages: number, causeId?: number): void {
    this.#add({ url, detail, pages, causeId });
  }

  repeat(urlId: number, detail: string, pages: number, checkId = this.#check.id): void {
    this.#add({ url: urlId, detail, pages, under: checkId });
  }

  #addWithFix(finding: Finding, fixOf: () => Fix): void {
    const standing = this.#add(finding);
    if (standing === 'counts') this.fix(fixOf());
    else if (standing === 'marked' && finding.tally) this.fix(fixOf(), true);
  }

  #add({ url, detail, pages, causeId, tally, ...given }: Finding): 'counts' | 'marked' | 'repeat' {
    const urlId = typeof url === 'number' ? url : this.#audit.idOf(url);
    if (urlId && this.#hasSaid(urlId, SAID.reported)) return 'repeat';
    const mark = this.#marks?.get(urlId || url);
    const under = given.under ?? (urlId ? this.#countedUnder(urlId, causeId ?? urlId) : null);
    if (urlId) {
      if (!given.under) this.#noteStandIns(urlId, causeId ?? urlId);
      const isCounted = !mark && (under === null || under === this.#check.id);
      this.#say(urlId, SAID.reported | (isCounted ? SAID.counted : 0));
      // A check that repeats itself says with `explains` which URLs a finding accounts for.
      if (!this.#repeated.includes(this)) this.#accountFor(urlId, urlId);
    }
    this.#totals[mark ? 'marked' : 'findings']++;
    if (under && !mark) this.#totals.repeats++;
    if (tally?.scored !== undefined && !mark) {
      this.#totals.pages += pages;
      if (!under) this.#totals.scored += tally.scored;
    }
    this.#values.push(this.#auditId, this.#position, urlId ? 0 : ++this.#unlisted, urlId || null);
    this.#values.push(urlId ? null : url, detail, pages, mark?.status ?? 'open', mark?.note ?? null, under);
    this.#values.push(tally?.kind ?? null, tally?.scored ?? null, tally?.group ?? null, tally?.rank ?? null);
    if (this.#values.length >= ROWS_PER_TRANSACTION * VALUES_PER_ROW) this.#flush();
    return mark ? 'marked' : under ? 'repeat' : 'counts';
  }

  fix(fix: Fix, parked = false): void {
    if (this.#check.severity === 'info') return;
    if (this.#fixes.push({ fix, parked }) >= ROWS_PER_TRANSACTION) this.#flush();
  }

  affects(pageId: number): void {
    if (this.isMarked(pageId)) return;
    this.#totals.pages++;
    if (this.counts(pageId) && this.#audit.isScored(pageId)) this.#totals.scored++;
  }

  /**
   * Stores the check's result. The findings of a check that threw cannot be trusted, and are dropped.
   * `doubt` says why having no finding would not have been a pass.
   */
  close(state: CheckState, note: string | null, ran: boolean, doubt: string | null): void {
    const { db } = this.#audit;
    const { id, category, title, severity, action, comesFirst } = this.#check;
    const [auditId, position] = [this.#auditId, this.#position];
    const blocks = this.#blocks.all;
    const linking = countLinkingPages(blocks, (urlId) => this.#hasSaid(urlId, SAID.counted));
    this.#totals.pages += linking.pages;
    this.#totals.scored += linking.scored;
    for (const fix of this.#pageFixes.fixes(action)) this.fix(fix);
    unlessReplaced(db, auditId, () => {
      if (state === 'error') {
        sql(db, 'DELETE FROM findings WHERE audit_id = ? AND check_position = ?').run(auditId, position);
        sql(db, 'DELETE FROM fixes WHERE audit_id = ? AND check_id = ?').run(auditId, id);
        Object.assign(this.#totals, { findings: 0, pages: 0, marked: 0, repeats: 0, scored: 0 });
        this.#said = undefined;
      } else this.#write();
      if (this.#totals.findings + this.#totals.marked > 0) {
        const groups = this.#pageFixes.judged();
        storeLedger(db, auditId, position, { action, comesFirst, doubt, groups, blocks });
      }
      sql(
        db,
        `INSERT INTO audit_checks
           (audit_id, position, check_id, category, title, severity, state, note, ran, findings, pages, marked, repeats, scored_pages)
         VALUES (@auditId, @position, @id, @category, @title, @severity, @state, @note, @ran, @findings, @pages, @marked, @repeats, @scored)`,
      ).run({
        auditId,
        position,
        id,
        category,
        title,
        severity,
        state,
        note,
        ran: Number(ran),
        ...this.#totals,
      });
    });
  }

  #flush(): void {
    unlessReplaced(this.#audit.db, this.#auditId, () => this.#write());
    this.#values = [];
    this.#standIns = [];
    this.#fixes = [];
  }

  #write(): void {
    const { db, scoredPageCount } = this.#audit;
    insertFindings(db, this.#values);
    insertStandIns(db, this.#standIns);
    const owner = { ...this.#check, auditId: this.#auditId, pageCount: scoredPageCount };
    for (const { fix, parked } of this.#fixes) storeFix(db, owner, fix, { parked });
  }
}
