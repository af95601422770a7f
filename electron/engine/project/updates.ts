import semver from 'semver';
import { z } from 'zod';
import { parseConfig } from '../../../shared/config.ts';
import { SiteloupeError } from '../../../shared/errors.ts';
import { callService } from '../net/call-service.ts';

const releaseSchema = z.object({ tag_name: z.string(), html_url: z.url({ protocol: /^https$/ }) });

export interface Update {
  version: string;
  /** The release's page, from which the user downloads it. */
  url: string;
}

const failed = (why: string) =>
  new SiteloupeError('incomplete', `The latest release could not be looked up: ${why}.`);

function parseRelease(body: Buffer): Update {
  try {
    const { tag_name, html_url } = releaseSchema.parse(JSON.parse(String(body)));
    return { version: new semver.SemVer(tag_name).version, url: html_url };
  } catch {
    throw failed('the answer describes no release');
  }
}

/** The release that GitHub's API describes at `address`, if it is newer than `current`. */
export async function newerRelease(
  address: string,
  current: string,
  proxy: string | null,
): Promise<Update | null> {
  const headers = { accept: 'application/vnd.github+json' };
  const answer = await callService(parseConfig({ proxy }), { url: address, headers });
  const { host } = new URL(address);
  if (answer.type !== 'response') throw failed(`${host} did not answer`);
  if (answer.status !== 200) throw failed(`${host} answered ${answer.status}`);
  const latest = parseRelease(answer.body);
  return semver.gt(latest.version, current) ? latest : null;
}
