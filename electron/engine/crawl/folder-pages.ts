import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

function* htmlFiles(folder: string): Generator<string> {
  for (const item of readdirSync(folder, { withFileTypes: true })) {
    if (item.name.startsWith('.') || item.name === 'node_modules') continue;
    if (item.isDirectory()) yield* htmlFiles(join(folder, item.name));
    else if (item.isFile() && /\.html?$/i.test(item.name)) yield join(folder, item.name);
  }
}

/** The pages in a folder that no link has led to, under any of the addresses that a server would give them. */
export function unlinkedPages(folderUrl: string, isKnown: (url: string) => boolean): string[] {
  return [...htmlFiles(fileURLToPath(folderUrl))]
    .map((file) => pathToFileURL(file).href)
    .filter((url) => ![url, url.replace(/index\.html?$/i, ''), url.replace(/\.html?$/i, '')].some(isKnown))
    .sort();
}
