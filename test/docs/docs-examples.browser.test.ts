import { expect, test } from 'vitest';
import { commandsOf, exampleFolder, MANUAL, needsBrowser } from '../support/doc-examples.ts';

test.each(MANUAL.filter((page) => /\/(?!workers)/.test(page) && commandsOf(page).some(needsBrowser)))(
  'the commands of %s that need a browser run',
  async (page) => {
    const folder = await exampleFolder(page);
    const commands = commandsOf(page).filter(needsBrowser);
    expect(commands).not.toEqual([]);
    if (page === 'guide/client-files') await folder.crawl();
    for (const args of commands) await folder.runCommand(args);
  },
);
