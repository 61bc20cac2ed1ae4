import type { Secret } from '$lib/io/http/secrets/secret';
import { BY_HAND } from '../format';
import type { Workspace } from '../workspace';
import { Writer } from '../commits/writer';

/** Records under this prefix never leave the workspace: no backup, export or sync carries them. */
export const SECRET_PREFIX = 'secret/';

/** One owner's secrets, by name. Each shelf is apart, so a notebook's `auth` cannot name another owner's token. */
export class SecretStore<T> {
  readonly #prefix: string;

  constructor(shelf: string) {
    this.#prefix = `${SECRET_PREFIX}${shelf}/`;
  }

  read(workspace: Workspace, name: string): Promise<T | undefined> {
    return workspace.read<T>(this.key(name));
  }

  list(workspace: Workspace): Promise<T[]> {
    return workspace.list<T>(this.#prefix);
  }

  /** Null deletes. */
  write(workspace: Workspace, name: string, value: T | null): Promise<void> {
    return new Writer(workspace, BY_HAND).once((group) => group.put(this.key(name), value));
  }

  /** For a write that must commit together with other records. */
  key(name: string): string {
    return `${this.#prefix}${name}`;
  }
}

/** The secrets that a cell's `auth` can name, by `secretKey`. */
export const SERVICE_SECRETS = new SecretStore<Secret>('service');

/** For a host. A loop asks at every request, so the list is read again only after a commit. */
export function secretsOf(workspace: Workspace): () => Promise<Secret[]> {
  let known: { revision: number; secrets: Secret[] } | undefined;
  return async () => {
    const { revision } = workspace.head;
    if (known?.revision !== revision) known = { revision, secrets: await SERVICE_SECRETS.list(workspace) };
    return known.secrets;
  };
}
