import * as z from 'zod';
import { message } from '$lib/messages/message';
import { fail, LoadbookError, reasonOf } from '$lib/core/error';
import type { WireRow } from './wire';
import { packRows } from './packing';
import { CALLS, messageSchema, type SyncMethod, type Domain, type SyncReply, type Request } from './protocol';
import { parsed } from './relay-frames';

const question = z.object({ id: z.int(), call: z.enum(Object.keys(CALLS) as SyncMethod[]), request: z.unknown() });

/** What an owner sends: a notice, or the reply or error for a question. */
export const answerSchema = z.object({
  notice: z.enum(['welcome', 'changed', 'revoked']).optional(),
  id: z.int().optional(),
  reply: z.unknown().optional(),
  error: messageSchema.optional()
});

export type RpcResponse = z.output<typeof answerSchema>;

export const questionText = <C extends SyncMethod>(id: number, call: C, request: Request<C>): string =>
  JSON.stringify({ id, call, request: packed(call, request) });

/** Answers a peer's text. Nothing of it reaches the domain unchecked. */
export async function respond(domain: Domain, text: string): Promise<RpcResponse> {
  const asked = parsed(text, question);
  const request = asked && CALLS[asked.call].request.safeParse(asked.request).data;
  if (!request) return { id: asked?.id, error: message('sync.badMessage') };
  try {
    return { id: asked.id, reply: packed(asked.call, await domain.call(asked.call, request)) };
  } catch (error) {
    return { id: asked.id, error: reasonOf(error) };
  }
}

/** An owner is trusted no more than a guest. */
export function replyIn<C extends SyncMethod>(call: C, { reply, error }: RpcResponse): SyncReply<C> {
  if (error) throw new LoadbookError(error);
  return (CALLS[call].reply.safeParse(reply).data as SyncReply<C> | undefined) ?? fail('sync.badMessage');
}

/** The list of `held` is not of rows. */
function packed(call: SyncMethod, body: object): object {
  return call !== 'held' && 'rows' in body ? { ...body, rows: packRows(body.rows as WireRow[]) } : body;
}
