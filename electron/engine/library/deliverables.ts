import { readFile } from 'node:fs/promises';
import { SEVERITIES } from '../../../shared/audit/check-ids.ts';
import { parseConfig } from '../../../shared/config.ts';
import { messageOf, SiteloupeError } from '../../../shared/errors.ts';
import { addExtractions } from '../custom/apply.ts';
import { requireAudit } from '../deliverables/audited.ts';
import { writeClientReport } from '../deliverables/client-report/write.ts';
import { writeJunit } from '../deliverables/junit.ts';
import { writeSitemap } from '../deliverables/sitemap.ts';
import { writeWorkbook } from '../deliverables/workbook.ts';
import type { Db } from '../store/sqlite.ts';
import type { Deliverables } from './deliverable-types.ts';

async function readLogo(name: string) {
  const bytes = await readFile(name).catch((cause: unknown) => {
    throw new SiteloupeError('input', `Cannot read the logo ${name} (${messageOf(cause)}).`, { cause });
  });
  return { name, bytes };
}

export function deliverables(db: Db, analysed: (crawl?: number) => number): Deliverables {
  return {
    audit: (options) => requireAudit(db, analysed(options?.crawl)),
    clientReport: async (out, { crawl, logo, ...options } = {}) =>
      writeClientReport(db, {
        ...options,
        crawlId: analysed(crawl),
        out,
        logo: logo === undefined ? undefined : await readLogo(logo),
      }),
    workbook: async (out, options) => writeWorkbook(db, { crawlId: analysed(options?.crawl), out }),
    sitemap: async (out, options) => writeSitemap(db, { crawlId: analysed(options?.crawl), out }),
    async junit(out, { crawl, minSeverity } = {}) {
      if (minSeverity !== undefined && !SEVERITIES.includes(minSeverity)) {
        throw new SiteloupeError(
          'input',
          `minSeverity must be one of ${SEVERITIES.join(', ')}, not "${minSeverity}".`,
        );
      }
      await writeJunit(db, { crawlId: analysed(crawl), out, minSeverity });
    },
    extract: (extractions, options) =>
      addExtractions(db, analysed(options?.crawl), parseConfig({ extractions }).extractions),
  };
}
