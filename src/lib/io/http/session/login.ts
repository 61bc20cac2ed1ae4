import { UNATTENDED } from '../../formats/bytes';
import { charsetOf, previewText } from '../../formats/content';
import { elementsOf, hasElements, localName, spellings, stepTo, textOf, type PathNode } from '../../formats/path';
import { sampleOf } from '../../formats/sample';
import { bodyFormatOf, CONTENT_TYPES, escapeUrl, queryPair, template } from '../../formats/template';
import { excerpt, message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import type { LoginAuth, LoginCall, StaticAuth } from '../auth';
import { callService, failedStatus, type Caller, type Policy } from '../retry';
import { guardedTransport, secretFor } from '../secrets/guarded';
import { utf8 } from '../secrets/mask';
import { MAX_SECRET_LENGTH, type Secret } from '../secrets/secret';
import { CallError, checkedHeader, type HttpRequest, type HttpResponse } from '../transport';
import type { Credentials } from './call';
import { CookieJar } from './cookie-jar';
import { keyOf, type LoginGrant } from './session';

/** A token is renewed this long before it expires, or at half its life if that is shorter. */
const MARGIN_SECONDS = 30;
const REFUSALS = [400, 401, 403];

type OAuth = Exclude<LoginAuth, LoginCall>;

/** What the steps of one login share. */
interface Login extends Credentials {
  origin: string;
  policy: Policy;
  caller: Caller;
  jar: CookieJar;
}

/** A login's reply holds its token in the open, so no part of a successful one goes into a message. */
export async function logIn(
  auth: LoginAuth,
  policy: Policy,
  caller: Caller,
  credentials: Credentials
): Promise<LoginGrant> {
  const { session } = credentials;
  const refusal = session.refusals.get(keyOf(auth));
  if (refusal) throw refusal;
  const { origin } = new URL(auth.url);
  const login = { ...credentials, origin, policy, caller, jar: new CookieJar(session.shared) };
  try {
    return await (auth.kind === 'login' ? byLoginCall(auth, login) : byOAuth(auth, login));
  } catch (error) {
    caller.signal.throwIfAborted();
    if (!(error instanceof CallError) && error?.constructor !== LoadbookError) throw error;
    const cause = (error as LoadbookError).reason;
    const failure = new LoadbookError(message('login.failed', { origin, cause }));
    if (REFUSALS.includes(failedStatus(error) ?? 0) || cause.code === 'login.nothingAt')
      session.refusals.set(keyOf(auth), failure);
    throw failure;
  }
}

async function byLoginCall(auth: LoginCall, login: Login): Promise<LoginGrant> {
  const { url, method = 'POST', user, secret, token: path } = auth;
  const format = bodyFormatOf(auth);
  const body = auth.body === undefined ? undefined : template(auth.body.trim(), format);
  const fill = (valueOf: (secret: string) => string): Uint8Array<ArrayBuffer> =>
    utf8(body!.fill((name) => ({ text: name === 'secret' ? valueOf(secret) : (user ?? ''), bare: false })));
  const headers = Object.entries({ ...(body && { 'content-type': CONTENT_TYPES[format] }), ...auth.headers });
  const call: HttpRequest = {
    url,
    method,
    headers: Object.fromEntries(headers.map(checkedHeader)),
    // A login form answers by sending its user on to another page.
    redirectsToResult: true,
    ...(body && { secretBody: { secrets: [secret], fill } })
  };
  const reply = await ask(call, body ? undefined : { kind: 'basic', user, secret }, login);
  const { jar, origin } = login;
  if (path !== undefined) return { jar, token: issued(await tokenAt(path, reply), secret, login) };
  return jar.of(origin).length > 0 ? { jar } : fail('login.noCookie');
}

async function tokenAt(path: string, { bytes, headers }: HttpResponse): Promise<string> {
  const encoding = charsetOf(headers['content-type']);
  const text = previewText(bytes, MAX_SECRET_LENGTH + 1, encoding).trim();
  if (path === '.' && /^"?[^\s"<{]+"?$/.test(text)) return text.replaceAll('"', '');
  // The parser's own error could quote the token.
  const sample = await sampleOf({ bytes, encoding }, text.startsWith('<') ? 'xml' : 'json', UNATTENDED, {}).catch(() =>
    fail('login.unreadable')
  );
  const { top } = sample;
  const found = spellings(path).flatMap((each) => each.select(top, top).filter((node) => !hasElements(node)));
  return (
    (found[0] && textOf(found[0])) || fail('login.nothingAt', { path, paths: excerpt(pathsIn(top).join(', '), 300) })
  );
}

function pathsIn(node: PathNode): string[] {
  const paths = elementsOf(node).flatMap((child) => {
    const step = stepTo(localName(child.name ?? ''));
    return hasElements(child) ? pathsIn(child).map((rest) => `${step}/${rest}`) : [step];
  });
  return [...new Set(paths)];
}

/** RFC 6749, sections 4.4 and 6. */
async function byOAuth(auth: OAuth, login: Login): Promise<LoginGrant> {
  const { caller, jar, origin, secrets, rotateSecret } = login;
  const asked = caller.pacer.clock.now();
  let answer: Record<string, unknown> = {};
  if (auth.kind === 'clientCredentials') {
    answer = await askForToken(auth, auth.secret, { grant_type: 'client_credentials', audience: auth.audience }, login);
  } else {
    secretFor(auth.secret, origin, secrets);
    // The run must not hold the write lock, which storing the next refresh token needs.
    await caller.wait(0);
    await rotateSecret!(auth.secret, async (current) => {
      issued(current, auth.secret, login);
      // Cancel lets this call finish: its reply may hold the only copy of the next refresh token.
      const steadfast = { ...login, caller: { ...caller, signal: new AbortController().signal } };
      answer = await askForToken(
        auth,
        auth.clientSecret,
        { grant_type: 'refresh_token', refresh_token: current },
        steadfast
      );
      const { refresh_token: next } = answer;
      return typeof next === 'string' && next !== '' && next !== current
        ? issued(next, auth.secret, login).value
        : current;
    });
  }
  const { access_token: value, expires_in: life, error } = answer;
  if (typeof value !== 'string' || value === '')
    fail('login.noAccessToken', { error: typeof error === 'string' && /^[a-z_]{1,40}$/.test(error) ? error : '—' });
  const seconds = Number(life);
  const renewAt = seconds > 0 ? asked + (seconds - Math.min(MARGIN_SECONDS, seconds / 2)) * 1000 : undefined;
  return { jar, token: issued(value, auth.secret, login), renewAt };
}

/** The standard has a client's secret sent as Basic. Many servers take it only in the form, so that is tried next. */
async function askForToken(
  { url, clientId, scope }: OAuth,
  clientSecret: string | undefined,
  grant: Record<string, string | undefined>,
  login: Login
): Promise<Record<string, unknown>> {
  const secret = clientSecret === undefined ? undefined : secretFor(clientSecret, login.origin, login.secrets);
  const callWith = (client: Record<string, string | undefined>): HttpRequest => {
    const pairs = Object.entries({ ...grant, scope, ...client }).flatMap(([name, value]) =>
      value ? queryPair(name, value) : []
    );
    const headers = { accept: 'application/json', 'content-type': CONTENT_TYPES.form };
    return { url, method: 'POST', headers, confined: true, body: utf8(pairs.join('&')) };
  };
  const inForm = (): Promise<HttpResponse> =>
    ask(callWith({ client_id: clientId, client_secret: secret?.value }), undefined, login);
  const asBasic = (given: Secret): Promise<HttpResponse> => {
    const secrets = [{ ...given, value: escapeUrl(given.value) }, ...login.secrets];
    return ask(callWith({}), { kind: 'basic', user: escapeUrl(clientId), secret: given.name }, { ...login, secrets });
  };
  const { bytes } = await (secret
    ? asBasic(secret).catch((first) => {
        if (!REFUSALS.includes(failedStatus(first) ?? 0)) throw first;
        // Of two refusals, the one that knows the client has the true cause.
        return inForm().catch((second) => Promise.reject(refusesClient(second) ? first : second));
      })
    : inForm());
  try {
    return Object(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return {};
  }
}

function refusesClient(error: unknown): boolean {
  return (
    failedStatus(error) === 401 || String((error as LoadbookError).reason?.values?.text).includes('invalid_client')
  );
}

function ask(call: HttpRequest, auth: StaticAuth | undefined, login: Login): Promise<HttpResponse> {
  const { policy, caller, secrets, session, jar } = login;
  const guard = {
    auth,
    secrets,
    session,
    jar,
    isLogin: true,
    now: () => caller.pacer.clock.now(),
    onEcho: () => undefined
  };
  const transport = guardedTransport(caller.transport, guard);
  return callService(call, { ...policy, repeatable: true }, { ...caller, transport, inspect: () => undefined });
}

/** A token may go wherever the secret that earned it may. */
function issued(value: string, secret: string, { origin, secrets, session }: Login): Secret {
  const { name, origins } = secretFor(secret, origin, secrets);
  const token = { name: `${name} (token)`, value, origins };
  session.addToken(token);
  return token;
}
