import { fail } from '$lib/core/error';
import { basicPair, secretsIn, withSecret, type Auth } from '../auth';
import { Masker } from './mask';
import { isAmbiguousRedirect, lost, redirected, redirects } from '../redirect';
import { secretKey, type Secret } from './secret';
import { CallError, type HttpRequest, type HttpResponse, type Transport } from '../transport';

export interface Guard {
  auth?: Auth;
  secrets: readonly Secret[];
  now(): number;
  /** Hears the name of each secret that was masked in a reply's body. */
  onEcho(name: string): void;
}

/**
 * The only place where secrets are in the open. It adds them to a call as that is sent, and masks every secret of the
 * origin in what comes back, so nothing above it has one to show, log or store.
 */
export function guardedTransport(transport: Transport, { auth, secrets, now, onEcho }: Guard): Transport {
  return {
    paced: transport.paced,
    async send(given, signal, once) {
      const { secretBody, ...call } = given;
      const { origin } = new URL(call.url);
      const known = secrets.filter(({ origins }) => origins.includes(origin));
      const carries = secretsIn(given, auth).length > 0;
      if (!carries && known.length === 0) return transport.send(call, signal, once);
      const valueOf = (name: string): string => secretFor(name, origin, secrets).value;
      if (auth?.kind === 'basic') {
        const secret = secretFor(auth.secret, origin, secrets);
        known.push({ ...secret, value: basicPair(auth.user, secret.value) });
      }
      const masker = new Masker(known);

      const exchange = async (): Promise<HttpResponse> => {
        if (!carries) return transport.send(call, signal, once);
        const filled = secretBody ? { ...call, body: secretBody.fill(valueOf) } : call;
        const sent = auth ? await withSecret(filled, auth, valueOf(auth.secret), now()) : filled;
        const reply = await transport.send({ ...sent, confined: true }, signal, once);
        if (!redirects(reply) || isAmbiguousRedirect(call, reply)) return reply;
        return {
          ...(await transport.send(elsewhere(call, reply, masker), signal, once).catch(lost)),
          redirected: true
        };
      };
      const reply = await exchange().catch((error) => {
        if (!(error instanceof CallError)) throw error;
        // The address that it quotes may have been cut short, and half of a secret is not found.
        if (carries && error.kind === 'redirect') throw new CallError('secretRedirect', origin);
        throw new CallError(error.kind, masker.text(error.origin), masker.text(error.detail));
      });

      const inBody = new Masker(known);
      const bytes = await inBody.body(reply.bytes);
      inBody.found.forEach((name) => onEcho(name));
      const headers = Object.entries(reply.headers).map(([name, value]) => [name, masker.text(value)]);
      return { ...reply, bytes, headers: Object.fromEntries(headers), url: reply.url && masker.text(reply.url) };
    }
  };
}

export function secretFor(name: string, origin: string, secrets: readonly Secret[]): Secret {
  const secret = secrets.find((each) => secretKey(each.name) === secretKey(name));
  if (!secret) fail('secret.missing', { name, key: secretKey(name), origin });
  if (!secret.origins.includes(origin))
    fail('secret.notForOrigin', { name, key: secretKey(name), origin, origins: secret.origins.join(', ') || '—' });
  return secret;
}

/** A download is often handed over to another server. That one is asked without the secret, or not at all. */
function elsewhere(call: HttpRequest, reply: HttpResponse, masker: Masker): HttpRequest {
  const next = redirected(call, reply, 1);
  const tainted = [reply.headers.location, next.url].some((address) => masker.text(address) !== address);
  if (tainted || next.body) throw new CallError('secretRedirect', new URL(call.url).origin);
  return next;
}
