import { excerpt } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { identifier } from '$lib/core/documents/schema';
import { BY_HAND, randomId } from '$lib/store/format';
import type { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';
import { digest, randomSecret } from '$lib/core/digest';
import { DOMAIN_NAME, markOfKey } from '../protocol/relay-frames';
import type { Grant } from './workspace-domain';
import { syncAccess } from '$lib/store/repositories/sync';
import { BY_SYNC } from '$lib/store/commits/commit-group';

/** An integration channel: a token's name and what it allows. */
export interface Channel extends Grant {
  id: string;
  name: string;
  madeAt: number;
}

export interface Publication {
  domain: string;
  serverAddress: string;
}

/** Who may reach a workspace. It is a secret, so a copy restored from a backup is closed. */
export interface SyncAccess {
  /** Proves to a relay that this is the workspace that made its tokens. */
  key: string;
  publication?: Publication;
  /** Where it was last to be found: published until that was stopped, or served as a file. */
  lastPublication?: Publication;
  /** Only a token's hash is kept. */
  channels: (Channel & { hash: string })[];
  /** The hashes of revoked tokens, whose holders are told so. */
  revoked?: string[];
}

const ACCESS = syncAccess<SyncAccess>();
const NAME = 'access';

export const readAccess = (workspace: Workspace): Promise<SyncAccess | undefined> => ACCESS.read(workspace, NAME);

/** Changes who has access, under the write lock. The key is made at the first change, and then stays. */
export async function changeAccess(
  workspace: Workspace,
  change: (access: SyncAccess) => SyncAccess = (same) => same
): Promise<SyncAccess> {
  if (workspace.head.sample) fail('sync.sampleOnly');
  return new Writer(workspace, BY_HAND).once(async (group) => {
    const access = change((await readAccess(workspace)) ?? { key: randomSecret(), channels: [] });
    ACCESS.put(group, NAME, access);
    return access;
  });
}

/** Marks a workspace file as one that guests sync with, and gives its key. */
export async function prepareToServe(workspace: Workspace): Promise<string> {
  await new Writer(workspace, BY_SYNC).once((group) => group.defineServed());
  return (await changeAccess(workspace)).key;
}

/** Where a workspace is published, or else last was. */
export const publicationOf = (access: SyncAccess | undefined): Publication | undefined =>
  access?.publication ?? access?.lastPublication;

/** With no `publication`, closes the workspace. */
export async function publish(workspace: Workspace, publication: Publication | undefined): Promise<void> {
  await changeAccess(workspace, (access) => ({ ...access, publication, lastPublication: publicationOf(access) }));
}

export function checkedDomain(name: string): string {
  return DOMAIN_NAME.test(name) ? name.toLowerCase() : fail('sync.badDomain', { domain: excerpt(name) || '—' });
}

/** Gives the token, which cannot be shown again. A writable channel may list a table that its guest is to make. */
export async function addChannel(workspace: Workspace, name: string, { tables, writable }: Grant): Promise<string> {
  if (name.trim() === '' || tables.length === 0) fail('sync.channelIncomplete');
  for (const table of tables) {
    if (workspace.types.has(table) || !writable) workspace.types.table(table);
    else if (!identifier.safeParse(table).success) fail('sync.noTable', { table: excerpt(table) });
  }
  const token = `${await markOfKey((await changeAccess(workspace)).key)}${randomSecret()}`;
  const channel = {
    id: randomId(),
    name: name.trim(),
    tables,
    writable,
    madeAt: workspace.now(),
    hash: await digest(token)
  };
  await changeAccess(workspace, (access) =>
    access.channels.some((other) => other.name === channel.name)
      ? fail('sync.channelTaken', { name: channel.name })
      : { ...access, channels: [...access.channels, channel] }
  );
  return token;
}

export async function revokeChannel(workspace: Workspace, id: string): Promise<void> {
  await changeAccess(workspace, (access) => ({
    ...access,
    channels: access.channels.filter((each) => each.id !== id),
    revoked: [...(access.revoked ?? []), ...access.channels.filter((each) => each.id === id).map(({ hash }) => hash)]
  }));
}

export function channelsOf(access: SyncAccess | undefined): Channel[] {
  return (access?.channels ?? []).map(({ id, name, tables, writable, madeAt }) => ({
    id,
    name,
    tables,
    writable,
    madeAt
  }));
}
