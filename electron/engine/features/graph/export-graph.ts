import { extname } from 'node:path';
import type { Writable } from 'node:stream';
import { SiteloupeError } from '../../../../shared/errors.ts';
import { writeOutput } from '../../base/atomic-file.ts';
import type { Job } from '../../base/job.ts';
import type { Db } from '../../store/sqlite.ts';
import { GRAPH_FORMATS, type GraphFormat, graphText } from './graph-text.ts';

const CHUNK_LENGTH = 256 * 1024;

export interface GraphExportOptions {
  crawlId: number;
  /** A path, or a stream that is left open. */
  out: string | Writable;
  /** `json` or `graphml`. By default from the path's extension, and JSON for a stream. */
  format?: string;
  segment?: string;
  job?: Job;
}

function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** Streams the nodes and edges that PageRank is computed on. */
export async function exportGraph(
  db: Db,
  { crawlId, out, format, segment, job }: GraphExportOptions,
): Promise<{ format: GraphFormat }> {
  const wanted = format ?? (typeof out === 'string' ? extname(out).slice(1).toLowerCase() : 'json');
  const known = GRAPH_FORMATS.find((candidate) => candidate === wanted);
  if (!known) {
    const problem = wanted
      ? `The graph cannot be written as ${wanted}`
      : `No format can be told from the name ${out}`;
    throw new SiteloupeError('input', `${problem}; the graph's formats are ${GRAPH_FORMATS.join(' and ')}.`);
  }
  await writeOutput(out, inChunks(graphText({ db, crawlId }, known, segment, job)), db.name);
  return { format: known };
}
