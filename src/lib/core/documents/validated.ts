import type * as z from 'zod';
import type { Message } from '$lib/messages/message';
import { readDocument } from './document';
import { LoadbookError } from '../error';

/** What a form has made, checked as it would be in a file, so that it can always be exported and read back. */
export function validated<T>(value: unknown, schema: z.ZodType<T>): T {
  try {
    return readDocument(JSON.stringify(value), schema);
  } catch (error) {
    const inLine = error instanceof LoadbookError && error.reason.code === 'at.line';
    throw inLine ? new LoadbookError(error.reason.values!.cause as Message) : error;
  }
}
