import { charsetOf, previewText, IncompleteError } from '../formats/content';
import { pageTitle } from '../formats/html';
import { excerpt, message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import type { Pacer } from './pacer';
import { CallError, FAILURES, sendWithin, type HttpRequest, type HttpResponse, type Transport } from './transport';

const FIRST_BACKOFF_SECONDS = 0.5;
const LONGEST_BACKOFF_SECONDS = 30;
export const LONGEST_RETRY_AFTER_SECONDS = 120;
const PASSING_STATUSES = new Set([429, 502, 503, 504]);

export interface Policy {
  attempts: number;
  /** Seconds for each attempt. */
  timeout: number;
  perSecond?: number;
  repeatable: boolean;
}

export interface Caller {
  transport: Transport;
  pacer: Pacer;
  signal: AbortSignal;
  wait(ms: number): Promise<void>;
  onRetry(notice: Message): void;
  /** Sees each reply, whatever its status, and throws if its body is not acceptable. */
  inspect(reply: HttpResponse, ms: number): void | Promise<void>;
}

/** A failure that may pass. */
interface Setback {
  cause: Message;
  /** Whether the service is known not to have acted on the call. */
  harmless: boolean;
  retryAfter?: string;
}

/** Gives a successful reply, repeating the call where the failure may pass and repeating is safe. */
export async function callService(call: HttpRequest, policy: Policy, caller: Caller): Promise<HttpResponse> {
  const repeatable = isRepeatable(call, policy);
  for (let attempt = 1; ; attempt++) {
    const outcome = await tryOnce(call, { ...policy, repeatable }, caller);
    if ('status' in outcome) return outcome;
    const { cause, harmless, retryAfter } = outcome;
    if (!harmless && !repeatable) fail('call.notRepeated', { cause });
    if (attempt >= policy.attempts) fail('call.gaveUp', { attempts: attempt, cause });
    const asked = secondsAsked(retryAfter, caller.pacer.clock.now());
    if (asked > LONGEST_RETRY_AFTER_SECONDS) fail('call.waitTooLong', { cause, seconds: asked });
    const seconds = Math.max(asked, Math.min(FIRST_BACKOFF_SECONDS * 2 ** (attempt - 1), LONGEST_BACKOFF_SECONDS));
    caller.onRetry(message('call.retrying', { attempt, seconds, cause }));
    await caller.wait(seconds * 1000);
  }
}

export function isRepeatable({ method }: Pick<HttpRequest, 'method'>, { repeatable }: Policy): boolean {
  return repeatable || method === 'GET' || method === 'HEAD';
}

async function tryOnce(call: HttpRequest, policy: Policy, caller: Caller): Promise<HttpResponse | Setback> {
  const { transport, pacer } = caller;
  const { origin } = new URL(call.url);
  if (transport.paced && policy.perSecond) await pacer.turn(origin, policy.perSecond, caller.wait);
  let reply: HttpResponse;
  try {
    const start = pacer.clock.now();
    reply = await sendWithin(policy.timeout, transport, call, caller.signal, !policy.repeatable);
    await caller.inspect(reply, pacer.clock.now() - start);
  } catch (error) {
    if (error instanceof IncompleteError) return { cause: error.reason, harmless: false };
    if (!(error instanceof CallError) || FAILURES[error.kind] === 'final') throw error;
    return { cause: error.reason, harmless: FAILURES[error.kind] === 'unsent' };
  }
  if (succeeded(reply)) return reply;
  const start = previewText(reply.bytes, 2000, charsetOf(reply.headers['content-type']));
  const cause = message('call.status', { origin, status: reply.status, text: pageTitle(start) ?? excerpt(start, 300) });
  if (!mayPass(reply)) throw new LoadbookError(cause);
  return { cause, harmless: reply.status === 429 && !reply.redirected, retryAfter: reply.headers['retry-after'] };
}

export function succeeded({ status }: HttpResponse): boolean {
  return status >= 200 && status < 300;
}

export function mayPass({ status }: HttpResponse): boolean {
  return PASSING_STATUSES.has(status);
}

/** Retry-After is a number of seconds or a date. */
function secondsAsked(header: string | undefined, now: number): number {
  if (header === undefined) return 0;
  return /^\d+$/.test(header) ? Number(header) : Math.ceil((Date.parse(header) - now) / 1000) || 0;
}
