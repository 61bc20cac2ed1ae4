import type { Auth } from '../auth';
import type { Secret } from '../secrets/secret';
import { CookieJar, credentialsAmong } from './cookie-jar';

/** Earlier tokens have long expired, and each one that is masked costs a search of every reply. */
const MAX_TOKENS = 8;

/** What a login has brought. */
export interface LoginGrant {
  jar: CookieJar;
  token?: Secret;
  /** When to log in again, if the service has said. */
  renewAt?: number;
}

/** The cookies and tokens of one run. They are kept only here, in memory, so a resumed run starts with none. */
export class HttpSession {
  /** The cookies of the calls that have no `auth`. It gets a copy of all the others. */
  readonly shared = new CookieJar();
  readonly #jars = new Map<string, CookieJar>();
  readonly #grants = new Map<string, Promise<LoginGrant | undefined>>();
  /** A login that the service has refused is not tried again, since that could lock the account. */
  readonly refusals = new Map<string, Error>();
  #tokens: Secret[] = [];

  /** Each `auth` has its own, so that one user's session is not sent with another's password. */
  jarOf(auth: Auth | undefined): CookieJar {
    if (!auth) return this.shared;
    const key = keyOf(auth);
    if (!this.#jars.has(key)) this.#jars.set(key, new CookieJar(this.shared));
    return this.#jars.get(key)!;
  }

  /** The grant of an `auth`, or a new one if there is none that `serves`. Calls that come together share one login. */
  grant(auth: Auth, serves: (grant: LoginGrant) => boolean, logIn: () => Promise<LoginGrant>): Promise<LoginGrant> {
    const key = keyOf(auth);
    const before = this.#grants.get(key) ?? Promise.resolve(undefined);
    const after = before.then((grant) => (grant && serves(grant) ? grant : logIn()));
    this.#grants.set(
      key,
      after.catch(() => undefined)
    );
    return after;
  }

  /** From now on it is masked in the replies of its origins. */
  addToken(token: Secret): void {
    this.#tokens = [...this.#tokens, token].slice(-MAX_TOKENS);
  }

  /** What must be masked in an origin's replies, whichever cell asks. */
  secretsOf(origin: string, isVisitor: boolean): Secret[] {
    return [...this.#tokens, ...credentialsAmong(this.shared.of(origin), isVisitor)];
  }
}

/** A schema gives an object's keys in its own order, so equal options have equal text. */
export const keyOf = (auth: Auth): string => JSON.stringify(auth);
