import { RULE_SERVERS } from '../../shared/api/plan.ts';
import type { Severity } from '../../shared/audit/check-ids.ts';
import { plural } from '../../shared/words.ts';
import { readUserFile } from '../engine/base/input/user-file.ts';
import * as client from '../engine/project/client-work.ts';
import * as files from '../engine/project/exports.ts';
import type { Db } from '../engine/project/open.ts';
import { note } from './terminal.ts';

/** The flags of `export` that only some files heed. */
export interface FileFlags {
  report?: string;
  against?: number;
  agency?: string;
  logo?: string;
  minSeverity?: Severity;
  browser?: string | null;
}

/** Something that `export --report NAME` writes which is not a table. */
export interface FileExport {
  name: string;
  aliases?: string[];
  /** An output file with such a name stands for this export when --report is not given. */
  implied?: RegExp;
  flags?: (keyof FileFlags)[];
  hasSegments?: boolean;
  /** If the result is a string, it says in words what was written. */
  write(db: Db, destination: files.Destination, flags: FileFlags): Promise<unknown>;
}

export const FILE_EXPORTS: FileExport[] = [
  ...RULE_SERVERS.map(
    (server): FileExport => ({
      name: `${server}-rules`,
      write: async (db, { crawlId, out }) => note(...(await files.exportRules(db, crawlId, server, out))),
    }),
  ),
  {
    name: 'client-report',
    hasSegments: true,
    aliases: ['client', 'report', 'audit', 'html', 'pdf'],
    implied: /\.(html?|pdf|docx)$/i,
    flags: ['against', 'agency', 'logo'],
    async write(db, destination, { report, against, agency, logo, browser }) {
      await client.writeClientReport(db, {
        ...destination,
        format: destination.format ?? (report === 'pdf' || report === 'html' ? report : undefined),
        against,
        agency,
        browser,
        logo: logo === undefined ? undefined : { name: logo, bytes: await readUserFile(logo, '--logo') },
      });
      if (client.isSummaryStale(db, client.auditToReport(db, destination.crawlId)))
        note('The report’s summary was written for another crawl; check its figures.');
      return 'the client’s report';
    },
  },
  {
    name: 'client-workbook',
    hasSegments: true,
    write: async (db, destination) =>
      `the client’s workbook of ${(await client.writeClientWorkbook(db, destination)).sheets} sheets`,
  },
  {
    name: 'tickets',
    hasSegments: true,
    write: async (db, destination) => plural((await client.writeTickets(db, destination)).tickets, 'ticket'),
  },
  { name: 'graph', hasSegments: true, write: files.exportGraph },
  {
    name: 'junit',
    hasSegments: true,
    implied: /junit[^/\\]*\.xml$/i,
    flags: ['minSeverity'],
    async write(db, destination, { minSeverity }) {
      await files.writeJunit(db, { ...destination, minSeverity });
      return 'the checks as JUnit tests';
    },
  },

  {
    name: 'sitemap',
    hasSegments: true,
    aliases: ['sitemap.xml', 'sitemap-xml'],
    implied: /sitemap[^/\\]*\.(xml|zip)$/i,
    async write(db, destination) {
      const written = await files.writeSitemap(db, destination);
      const parts = written.files > 1 ? `, as an index and ${written.files - 1} numbered files,` : '';
      return `a sitemap of ${plural(written.urls, 'page')}${parts}`;
    },
  },
  {
    name: 'workbook',
    hasSegments: true,
    aliases: ['all'],
    implied: /\.xlsx$/i,
    write: async (db, destination) =>
      `a workbook of ${(await files.writeWorkbook(db, destination)).sheets} sheets, with your notes and accepted findings (to send one, use --report client-workbook),`,
  },
];
