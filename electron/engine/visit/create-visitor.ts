import type { Client } from '../net/types.ts';
import { createHttpVisitor } from './http-visitor.ts';
import type { Visitor, VisitSettings } from './types.ts';

/** The visitor that these settings ask for. Closing it leaves `client` open. */
export async function createVisitor(settings: VisitSettings, client: Client): Promise<Visitor> {
  return createHttpVisitor(settings, client);
}
