import type { LoadedContent } from '$lib/io/formats/content';
import { fail } from '$lib/core/error';
import type { Auth } from '$lib/io/http/auth';
import type { Caller } from '$lib/io/http/retry';
import { callAuthenticated } from '$lib/io/http/session/call';
import { HttpSession } from '$lib/io/http/session/session';
import { contentOf } from '../calls/exchange';
import { hasFixedOrigin } from '../calls/keys';
import type { Host } from '../host';

/** A large 1C base can take long to describe itself. */
const POLICY = { attempts: 2, timeout: 120, repeatable: true };

/** A document, and the address that gave it. */
export type Fetched = LoadedContent & { location: string };

/** Fetches the documents in which the service at `url` describes itself. `auth` goes only to that origin. */
export async function descriptionFetcher(
  url: string,
  { transport, pacer, secrets: listSecrets, rotateSecret }: Host,
  signal: AbortSignal,
  cellAuth?: Auth
): Promise<(address: string) => Promise<Fetched>> {
  if (!hasFixedOrigin(url)) fail('request.badAddress');
  const { origin } = new URL(url);
  const [secrets, session] = [(await listSecrets?.()) ?? [], new HttpSession()];
  const ignore = (): void => undefined;
  const caller: Caller = {
    transport,
    pacer,
    signal,
    wait: (ms) => pacer.clock.sleep(ms, signal),
    onRetry: ignore,
    inspect: ignore
  };
  return async (address) => {
    // These two kinds need a body or a place in the address.
    const fits = new URL(address).origin === origin && cellAuth?.kind !== 'wsse' && cellAuth?.kind !== 'path';
    const credentials = { auth: fits ? cellAuth : undefined, secrets, session, rotateSecret, onEcho: ignore };
    const reply = await callAuthenticated({ url: address, method: 'GET', headers: {} }, POLICY, caller, credentials);
    return { ...contentOf(reply), location: reply.url ?? address };
  };
}
