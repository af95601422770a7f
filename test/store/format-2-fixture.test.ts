import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openDatabase } from '../../electron/engine/store/database.ts';
import { open, reportText } from '../support/changing-site.ts';
import { scratchProject } from '../support/crawl.ts';
import { answersOf, makeFixture } from '../support/make-fixture.ts';
import { scratch } from '../support/scratch.ts';

/*
 * A project in format 2, with what the build that saved it answered. Never edit it or make it again.
 * A later build may add columns and keys, but must answer every value that this one did.
 */
const FIXTURE = fileURLToPath(new URL('../fixtures/release-2/project.zip', import.meta.url));

if (import.meta.env.MODE === 'make-fixture') test('makes the fixture', () => makeFixture(FIXTURE));

function unpack() {
  const [entries, file] = [unzipSync(readFileSync(FIXTURE)), join(scratch(), 'project.siteloupe')];
  writeFileSync(file, entries['project.siteloupe']);
  return { file, ...JSON.parse(strFromU8(entries['answers.json'])) };
}

test('a project saved in format 2 has every report, choice and summary as it was saved', () => {
  const { file, reports, answers } = unpack();
  const hasRows = (report) => answers.crawls.some(({ id }) => answers[`${report} of ${id}`].length > 0);
  expect(reports.filter((report) => !hasRows(report))).toEqual([]);
  const now = answersOf(open(file), reports);
  for (const [name, saved] of Object.entries(answers))
    expect({ [name]: now[name] }).toMatchObject({ [name]: saved });
});

test('it ends with the schema of a new project, so format 2 has not been edited', () => {
  const schemaOf = (db) => {
    const schema = db.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all();
    db.close();
    return schema;
  };
  expect(schemaOf(openDatabase(unpack().file))).toEqual(
    schemaOf(openDatabase(scratchProject(), { create: true })),
  );
});

test('it can be audited again, and gives a report in the auditor’s words', async () => {
  const project = open(unpack().file);
  project.setSegments(['Shop=/shop'], { crawl: 1 });
  expect(await reportText(project, { crawl: 1 })).toMatch(/Oak &amp; Ash.*Mostly sound.*Mend the footer/s);
});
