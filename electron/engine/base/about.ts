import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packageRoot } from './package-root.ts';

const manifest = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));

export const version: string = manifest.version;

/** Where GitHub's API describes the latest release. Only the release workflow's builds have it. */
export const releasesAddress: string | undefined = manifest.latestRelease;

/** Our licence and those of the packages that ship with us, which the build gathers. */
export const readLicences = () => readFile(join(packageRoot, 'dist', 'licences.txt'), 'utf8');
