import { charsetOf, glimpse, type Content } from '$lib/formats/content';
import { readJson } from '$lib/formats/json';
import { refuseFault, requireEnvelope } from '$lib/formats/soap';
import { readXml, type XmlDocument } from '$lib/formats/xml';
import { message } from '$lib/messages/message';
import { fail } from '$lib/model/error';
import { withMask } from '$lib/transport/auth';
import { guardedTransport, secretFor } from '$lib/transport/guarded';
import { callService, mayPass, succeeded } from '$lib/transport/retry';
import type { Call, Reply } from '$lib/transport/transport';
import type { CallKeys } from './call-keys';
import type { CellContext, Exchange } from './cell';

const LOGGED_BYTES = 2000;

const echoed = new WeakMap<CellContext, Set<string>>();

/** What a reply's body must be for the call to count as answered. */
export interface Expected {
  format?: string;
  encoding?: string;
}

/** A call as people may see it, with its successful reply. */
export type Answered = Required<Exchange>;

/** Sends a cell's call with its authentication, retries and pacing, and keeps it for the preview and the log. */
export async function exchange(
  call: Call,
  cell: CallKeys,
  context: CellContext,
  { format, encoding }: Expected = {}
): Promise<Answered> {
  const secrets = (await context.host.secrets?.()) ?? [];
  // A call that lacks its secret must not be shown or logged as sent.
  if (cell.auth) secretFor(cell.auth.secret, new URL(call.url).origin, secrets);
  const shown = await showCall(call, cell, context);
  context.log('debug', message('log.sending', { method: shown.method, url: shown.url }));
  if (shown.body) context.log('full', message('log.body', { text: glimpse(shown.body, LOGGED_BYTES) }));
  const transport = guardedTransport(context.transport, {
    auth: cell.auth,
    secrets,
    now: () => context.pacer.clock.now(),
    onEcho: (name) => warnOfEcho(name, context)
  });
  let took = 0;
  const answer = await callService(call, cell, {
    ...context,
    transport,
    inspect(reply, ms) {
      const content = contentOf(reply, encoding);
      took = ms;
      context.show({ exchange: { call: shown, reply, ms } });
      context.log('full', message('log.body', { text: glimpse(content.bytes, LOGGED_BYTES, content.encoding) }));
      if (mayPass(reply) || call.method === 'HEAD') return;
      if (format === 'json' && succeeded(reply) && reply.status !== 204) readJson(content);
      if (format !== 'xml' && !cell.soap) return;
      const document = succeeded(reply) && format === 'xml' ? readXml(content) : xmlIfAny(content);
      if (document) refuseFault(document);
      if (document && cell.soap && succeeded(reply)) requireEnvelope(document);
    }
  });
  return { call: shown, reply: answer, ms: took };
}

/** An exchange that changes something at the service. */
export async function deliver(call: Call, cell: CallKeys, context: CellContext): Promise<void> {
  const { reply } = await exchange(call, cell, context);
  // Most redirects turn a POST into a GET with no body, whose success says nothing of what was sent.
  if (reply.redirected) fail('http.redirected', { origin: new URL(call.url).origin });
}

/** Gives the call as people may see it, and leaves it for the cell's preview. */
export async function showCall(call: Call, { auth }: CallKeys, context: CellContext): Promise<Call> {
  const shown = await withMask(call, auth, context.pacer.clock.now());
  context.show({ exchange: { call: shown } });
  return shown;
}

export function contentOf({ bytes, headers }: Reply, encoding?: string): Content {
  return { bytes, encoding: encoding ?? charsetOf(headers['content-type']) };
}

/** Once for a cell, however many pages, batches or attempts repeat the secret. */
function warnOfEcho(name: string, context: CellContext): void {
  const known = echoed.get(context) ?? new Set();
  if (!known.has(name)) context.warn(message('secret.echoed', { name }));
  echoed.set(context, known.add(name));
}

/** An error status often comes with a page or with plain words, and then the status is what to report. */
function xmlIfAny(content: Content): XmlDocument | undefined {
  try {
    return readXml(content);
  } catch {
    return undefined;
  }
}
