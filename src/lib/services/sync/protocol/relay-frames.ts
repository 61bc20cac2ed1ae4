import * as z from 'zod';
import { digest } from '$lib/core/digest';

export const RELAY_PATH = 'relay';
export const PING = 'ping';
export const PONG = 'pong';

export const DOMAIN_NAME = /^[\p{L}\d_]([\p{L}\d_.-]{0,251}[\p{L}\d_])?$/u;

/** The first frame on a connection. An owner proves its key; a guest names the owner by that key's mark. */
export const greetingSchema = z.union([
  z.object({ domain: z.string().max(253), key: z.string().min(32).max(100) }),
  z.object({ domain: z.string().max(253), token: z.string().max(500) })
]);

export type Greeting = z.output<typeof greetingSchema>;

/**
 * A token begins with the mark of its owner's key, and a relay finds a domain by name and mark together. So whoever
 * publishes the same name gets none of its guests or tokens, and the relay has nothing to remember across restarts.
 */
export const markOfKey = async (key: string): Promise<string> => (await digest(key)).slice(0, 32);
export const markOfToken = (token: string): string => token.slice(0, 32);

/**
 * Between a relay and an owner, a frame is a word, a guest's number and a text. The relay says `ready`, `join` with the
 * token, `from` and `leave`; the owner says `to` and `drop`. A guest sends and gets the texts alone.
 */
export type Word = 'ready' | 'join' | 'from' | 'leave' | 'to' | 'drop';

export const frame = (word: Word, guest: string = '', text = ''): string => `${word} ${guest} ${text}`;

export function readRelayFrame(framed: string): { word?: Word; guest: string; text: string } {
  const [head = '', word, guest = ''] = /^(\w+) (\d*) /.exec(framed) ?? [];
  return { word: word as Word | undefined, guest, text: framed.slice(head.length) };
}

/** Text from a peer as data of this shape, if it is. */
export function parsed<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}
