import { z } from 'zod';
import { SEVERITIES } from '../../../shared/audit/check-ids.ts';
import { fixWork } from '../../../shared/fix-work.ts';
import { validate } from '../../../shared/validate.ts';
import { writeOutput } from '../base/atomic-file.ts';
import { readUserFile } from '../base/input/user-file.ts';
import * as client from '../project/client-work.ts';
import { exportGraph, writeJunit, writeSitemap, writeWorkbook } from '../project/exports.ts';
import { saveLinkProposals } from '../project/graph.ts';
import type { Db } from '../project/open.ts';
import { chooseSegment, crawlOf } from './choose-crawl.ts';
import { filePath } from './options.ts';
import type { Deliverables } from './project-types.ts';

const text = z.string().optional();

export function deliverables(db: Db): Deliverables {
  return {
    async clientReport(out, given) {
      const options = chooseSegment(db, given, {
        against: z.int().optional(),
        agency: text,
        logo: text,
        format: text,
        browser: text,
      });
      const name = options.logo;
      const logo =
        name === undefined ? undefined : { name, bytes: await readUserFile(name, 'the option "logo"') };
      return client.writeClientReport(db, { ...options, out: filePath(out), logo });
    },
    clientWorkbook: async (out, options) =>
      client.writeClientWorkbook(db, { ...chooseSegment(db, options, {}), out: filePath(out) }),
    tickets: async (out, options) =>
      client.writeTickets(db, { ...chooseSegment(db, options, {}), out: filePath(out) }),
    ticket: (fix, options) =>
      client.ticketOf(db, chooseSegment(db, options, {}), validate('The fix', z.string(), fix)),
    setFix: (fix, work, options) =>
      client.setFixWork(
        { db, crawlId: crawlOf(db, options) },
        validate('The fix', z.string(), fix),
        validate('The work', fixWork, work),
      ),
    composition: () => client.readComposition(db),
    compose: (changes, options) => client.compose(db, crawlOf(db, options), changes),
    useTemplate: async (path) =>
      client.composeFromFile(db, crawlOf(db, {}), path, await readUserFile(filePath(path), 'the template')),
    saveTemplate: async (out) => writeOutput(filePath(out), [client.templateText(db)], db.name),
    workbook: async (out, options) =>
      writeWorkbook(db, { ...chooseSegment(db, options, {}), out: filePath(out) }),
    sitemap: async (out, options) =>
      writeSitemap(db, { ...chooseSegment(db, options, {}), out: filePath(out) }),
    graph: async (out, options) => exportGraph(db, { ...chooseSegment(db, options, {}), out: filePath(out) }),
    saveLinkProposals: async (out, options) =>
      saveLinkProposals({ db, crawlId: crawlOf(db, options) }, { out: filePath(out) }),
    async junit(out, given) {
      const options = chooseSegment(db, given, { minSeverity: z.enum(SEVERITIES).optional() });
      await writeJunit(db, { ...options, out: filePath(out) });
    },
  };
}
