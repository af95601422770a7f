import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { messageOf } from '../../../shared/errors.ts';
import type { SystemAccess } from '../../engine/api/host.ts';
import type { Db } from '../../engine/project/open.ts';
import { selectCrawl, withProject } from '../../engine/project/open.ts';
import { type Answer, resultOf } from './answers.ts';
import type { Folders } from './folders.ts';
import type { Runs } from './runs.ts';

export interface Session {
  folders: Folders;
  runs: Runs;
  system: SystemAccess;
}

interface Definition<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  /** An assistant's program asks its user before a tool that does more than read. */
  effect: 'reads' | 'writes' | 'requests';
  input: Shape;
  run(args: z.output<z.ZodObject<Shape>>, session: Session, signal: AbortSignal): Promise<Answer>;
}

/** Answers the function that adds the tool to a server. Unknown arguments are refused. */
export function tool<Shape extends z.ZodRawShape>({
  name,
  description,
  effect,
  input,
  run,
}: Definition<Shape>) {
  const schema = z.strictObject(input);
  const annotations = {
    readOnlyHint: effect === 'reads',
    destructiveHint: false,
    openWorldHint: effect === 'requests',
  };
  const inputSchema: z.ZodType = schema;
  return (server: McpServer, session: Session) =>
    void server.registerTool(name, { description, inputSchema, annotations }, async (args, { mcpReq }) => {
      try {
        return resultOf(await run(schema.parse(args), session, mcpReq.signal));
      } catch (error) {
        // An error may quote the site too.
        return resultOf({ data: { error: messageOf(error) } }, true);
      }
    });
}

export const projectArgument = z
  .string()
  .optional()
  .describe(
    'A .siteloupe file in one of the server’s folders. Default: the one that the server was started with.',
  );

export const crawlArguments = {
  project: projectArgument,
  crawl: z.int().positive().optional().describe('The crawl’s number. Default: the latest.'),
};

export function withCrawl<Result>(
  { folders }: Session,
  { project, crawl }: { project?: string; crawl?: number },
  work: (db: Db, crawlId: number) => Result,
): Promise<Result> {
  return withProject(folders.project(project), (db) => work(db, selectCrawl(db, crawl)));
}
