import { fail } from '$lib/core/error';
import { secretKey, type RotateSecret, type Secret } from '$lib/io/http/secrets/secret';
import type { Workspace } from '../workspace';
import { Repository } from './repository';

/** Records under this prefix never leave the workspace: no backup, export or sync carries them. */
export const SECRET_PREFIX = 'secret/';

/** One owner's secrets, by name. Owners are kept apart, so a notebook's `auth` cannot name a sync token. */
export const secretRepository = <T>(owner: string): Repository<T> => new Repository(`${SECRET_PREFIX}${owner}/`);

/** The secrets that a cell's `auth` can name, by `secretKey`. */
export const SERVICE_SECRETS = secretRepository<Secret>('service');

/** For a host. A loop asks at every request, so the list is read again only after a commit. */
export function secretsOf(workspace: Workspace): () => Promise<Secret[]> {
  let known: { revision: number; secrets: Secret[] } | undefined;
  return async () => {
    const { revision } = workspace.head;
    if (known?.revision !== revision) known = { revision, secrets: await SERVICE_SECRETS.list(workspace) };
    return known.secrets;
  };
}

/** For a host. All tabs take turns, and a value that the user has entered meanwhile stays. */
export function rotationIn(workspace: Workspace): RotateSecret {
  return async (name, use) => {
    const key = secretKey(name);
    const release = await workspace.storage.claim(`secret-${key}`);
    try {
      const { value: current } = (await SERVICE_SECRETS.read(workspace, key)) ?? fail('auth.absent', { name });
      const value = await use(current);
      const stored = await SERVICE_SECRETS.read(workspace, key);
      if (value !== current && stored?.value === current)
        await SERVICE_SECRETS.write(workspace, key, { ...stored, value });
    } finally {
      release();
    }
  };
}
