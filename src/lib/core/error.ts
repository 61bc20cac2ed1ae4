import { message, type Key, type Message, type ValuesOf } from '$lib/messages/message';

/** A failure that the user can act on. `reason` words it in either language. */
export class LoadbookError extends Error {
  constructor(readonly reason: Message) {
    super(JSON.stringify(reason));
  }
}

/** The workspace could not be written. No cell can recover from it, so it always ends a run. */
export class StorageError extends LoadbookError {}

/** Ends its notebook. No retry or `onError` in there takes it over; one on the cell that called it can. */
export class Halt extends LoadbookError {}

export function fail<K extends Key>(key: K, ...values: ValuesOf<K>): never {
  throw new LoadbookError(message(key, ...values));
}

export function reasonOf(error: unknown): Message {
  return error instanceof LoadbookError ? error.reason : message('error.unexpected', { detail: String(error) });
}

/** Runs `work`, and lets `place` say where its failure happened. */
export function within<T>(place: (cause: Message) => Message, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof LoadbookError ? new LoadbookError(place(error.reason)) : error;
  }
}

export function inField<T>(field: string, work: () => T): T {
  return within((cause) => message('at.field', { field, cause }), work);
}

/** `index` counts from 0; the message counts from 1. */
export function inRow<T>(index: number, work: () => T): T {
  return within((cause) => message('at.row', { row: index + 1, cause }), work);
}
