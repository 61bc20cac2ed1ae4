import { reasonOf } from '$lib/core/error';
import { originOf } from '$lib/io/http/secrets/secret';
import { CallError } from '$lib/io/http/transport';
import { AllowList, bareHostname, mayBePublic } from './allow-list';
import type { Network } from './connection';

/** Where the origins are kept between starts: a text with one on each line. */
export interface OriginsFile {
  path: string;
  read(): Promise<string | undefined>;
  write(text: string): Promise<void>;
}

/** The origins that this machine's user has allowed in the app. */
export class RememberedOrigins {
  readonly origins = new Set<string>();
  #changes: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly file: OriginsFile,
    readonly network: Network
  ) {}

  static async open(file: OriginsFile, network: Network): Promise<RememberedOrigins> {
    const remembered = new RememberedOrigins(file, network);
    // A server's account may have no home. The first change then says why.
    remembered.#hold(await remembered.#read().catch(() => new Set()));
    return remembered;
  }

  /** Gives the origins as they are afterwards. */
  async change({ allow, forget }: { allow?: string; forget?: string }): Promise<string[]> {
    if (allow !== undefined) await this.#check(allow);
    const change = this.#changes.then(async () => {
      // Another server of the same user may have written since.
      const origins = await this.#read();
      if (allow !== undefined) origins.add(allow);
      if (forget !== undefined) origins.delete(forget);
      if ((allow ?? forget) !== undefined) await this.file.write([...origins].map((origin) => `${origin}\n`).join(''));
      this.#hold(origins);
      return [...origins];
    });
    this.#changes = change.catch(() => undefined);
    return change.catch((error) => Promise.reject(new CallError('notRemembered', this.file.path, detailOf(error))));
  }

  /** Each connection is checked again, so a name that does not resolve just now may pass. */
  async #check(origin: string): Promise<void> {
    if (!isAllowable(origin)) throw new CallError('originRefused', origin);
    const url = new URL(origin);
    const list = new AllowList([], new Set([origin]));
    for (const { address } of await this.network.resolve(bareHostname(url)).catch(() => []))
      list.checkAddress(url, address);
  }

  async #read(): Promise<Set<string>> {
    return new Set((await this.file.read())?.split(/\s+/).filter(isAllowable));
  }

  #hold(origins: ReadonlySet<string>): void {
    this.origins.clear();
    for (const origin of origins) this.origins.add(origin);
  }
}

const isAllowable = (text: string): boolean => originOf(text) === text && mayBePublic(new URL(text));

const detailOf = (error: unknown): string => String(reasonOf(error).values?.detail ?? '');
