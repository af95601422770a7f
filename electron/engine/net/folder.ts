import { createReadStream, type Stats } from 'node:fs';
import { access, constants, realpath, stat } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { lookup } from 'mrmime';
import { codeOf } from '../../../shared/errors.ts';
import type { ResponseHeaders, SkippedOutcome } from '../../../shared/outcome.ts';
import { type Bytes, readUpTo } from './bytes.ts';
import { SNIFF_BYTES, sniffType } from './content-type.ts';
import type { ClientRequest, OpenResponse } from './types.ts';

const OUTSIDE: SkippedOutcome = {
  type: 'skipped',
  reason: 'scheme',
  detail: 'a file outside the folder that is crawled',
};

async function* contentsOf(path: string | undefined): Bytes {
  if (path) yield* createReadStream(path);
}

function answer(status: number, headers: ResponseHeaders = {}, path?: string): OpenResponse {
  return {
    type: 'open',
    outcome: {
      type: 'response',
      status,
      headers,
      contentType: headers['content-type'] ?? null,
      location: headers.location ?? null,
      responseMs: 0,
      transferBytes: Number(headers['content-length'] ?? 0),
    },
    body: contentsOf(path),
    discard: async () => {},
  };
}

async function indexOf(folder: string): Promise<string> {
  const usual = join(folder, 'index.html');
  return access(usual).then(
    () => usual,
    () => join(folder, 'index.htm'),
  );
}

/** Judged by real paths, so that a symbolic link cannot lead out. */
async function isUnder(roots: string[], path: string): Promise<boolean> {
  const real = (await realpath(path)) + sep;
  const folders = await Promise.all(roots.map((root) => realpath(fileURLToPath(root))));
  return folders.some((folder) => real.startsWith(join(folder, sep)));
}

async function serveFile(path: string, stats: Stats, request: ClientRequest) {
  await access(path, constants.R_OK);
  const etag = `"${stats.size}-${stats.mtimeMs}-${stats.ctimeMs}"`;
  if (request.headers['if-none-match'] === etag) return answer(304, { etag });
  const type = lookup(extname(path)) ?? sniffType((await readUpTo(contentsOf(path), SNIFF_BYTES)).bytes);
  const headers = {
    'content-type': type ?? 'application/octet-stream',
    'content-length': String(stats.size),
    'last-modified': stats.mtime.toUTCString(),
    etag,
  };
  return answer(200, headers, request.method === 'GET' ? path : undefined);
}

/** Answers for a `file:` URL as a static web server would. */
export async function openFile(
  url: URL,
  request: ClientRequest,
  roots: string[],
): Promise<OpenResponse | SkippedOutcome> {
  const address = `file://${url.host}${url.pathname}`;
  const within = roots.filter((root) => `${address}/`.startsWith(root));
  if (within.length === 0) return OUTSIDE;
  try {
    let path = fileURLToPath(url);
    if ((await stat(path)).isDirectory()) {
      if (!address.endsWith('/')) return answer(301, { location: `${address}/${url.search}` });
      path = await indexOf(path);
    }
    if (!(await isUnder(roots, path))) return OUTSIDE;
    const stats = await stat(path);
    return stats.isFile() ? await serveFile(path, stats, request) : answer(404);
  } catch (error) {
    if (/^(EACCES|EPERM)$/.test(codeOf(error))) return answer(403);
    if (
      error instanceof URIError ||
      /^(ENOENT|ENOTDIR|ENAMETOOLONG|ELOOP|EINVAL|ERR_INVALID_)/.test(codeOf(error))
    )
      return answer(404);
    throw error;
  }
}
