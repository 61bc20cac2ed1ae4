import { isLogin, tokenAuth, type Auth, type StaticAuth } from '../auth';
import { callService, isRepeatable, type Caller, type Policy } from '../retry';
import { guardedTransport, secretFor } from '../secrets/guarded';
import type { RotateSecret, Secret } from '../secrets/secret';
import type { HttpRequest, HttpResponse } from '../transport';
import type { CookieJar } from './cookie-jar';
import type { LoginGrant, HttpSession } from './session';

export interface Credentials {
  auth?: Auth;
  secrets: readonly Secret[];
  session: HttpSession;
  rotateSecret?: RotateSecret;
  /** Hears the name of each secret that was masked in a reply's body. */
  onEcho(name: string): void;
}

/** Like `callService`, with authentication and cookies. It logs in where that is due, and once more after status 401. */
export async function callAuthenticated(
  call: HttpRequest,
  policy: Policy,
  caller: Caller,
  credentials: Credentials
): Promise<HttpResponse> {
  const { auth, session, onEcho } = credentials;
  const now = (): number => caller.pacer.clock.now();
  let last: HttpResponse | undefined;
  const send = (placed: StaticAuth | undefined, jar: CookieJar, token?: Secret): Promise<HttpResponse> => {
    const secrets = token ? [token, ...credentials.secrets] : credentials.secrets;
    return callService(call, policy, {
      ...caller,
      transport: guardedTransport(caller.transport, { auth: placed, secrets, session, jar, now, onEcho }),
      inspect: (reply, ms) => caller.inspect((last = reply), ms)
    });
  };
  if (!isLogin(auth)) return send(auth, session.jarOf(auth));

  // A token goes only where its secret may, and that is known before the secret is sent for one.
  secretFor(auth.secret, new URL(call.url).origin, credentials.secrets);
  const grantOtherThan = (refused?: LoginGrant): Promise<LoginGrant> =>
    session.grant(
      auth,
      (grant) => grant !== refused && now() < (grant.renewAt ?? Infinity),
      async () => (await import('./login')).logIn(auth, policy, caller, credentials)
    );
  const sendWith = ({ jar, token }: LoginGrant): Promise<HttpResponse> =>
    send(token && tokenAuth(auth, token.name), jar, token);
  const grant = await grantOtherThan();
  return sendWith(grant).catch(async (error) => {
    // After a redirect the status is a later hop's, and the first may have acted on the call.
    if (last?.status !== 401 || (last.redirected && !isRepeatable(call, policy))) throw error;
    return sendWith(await grantOtherThan(grant));
  });
}
