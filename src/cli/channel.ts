import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import {
  addChannel,
  channelsOf,
  checkedDomain,
  publicationOf,
  readAccess,
  revokeChannel
} from '$lib/services/sync/domain/access';
import { invitationText } from '$lib/services/sync/protocol/invitation';
import { relayUrl } from '$lib/services/sync/protocol/line';
import { DEFAULT_PORT, readArguments } from './options';
import { printLine } from './output';
import { tell, worded } from './terminal';
import { ensureWorkspaceFile, withWorkspaceFile, WORKSPACE_OPTION } from './workspace-file';

/** `loadbook channel add|list|revoke`: the tokens of a workspace file. A running `serve` follows at once. */
export async function channel(args: string[]): Promise<void> {
  const { values, positionals } = readArguments({
    args,
    allowPositionals: true,
    options: {
      ...WORKSPACE_OPTION,
      table: { type: 'string', multiple: true },
      write: { type: 'boolean' },
      domain: { type: 'string' },
      address: { type: 'string' }
    }
  });
  const [action, name] = positionals;
  const grant = { tables: values.table ?? [], writable: values.write ?? false };
  if (!['add 2', 'revoke 2', 'list 1'].includes(`${action} ${positionals.length}`)) fail('sync.cli.channelUsage');
  const given = values.domain === undefined ? undefined : checkedDomain(values.domain);
  if (values.address !== undefined) relayUrl(values.address);
  // A domain that others are to fill can begin as no file at all.
  if (action === 'add' && grant.writable && values.workspace) await ensureWorkspaceFile(values.workspace);

  await withWorkspaceFile(values.workspace, async (workspace) => {
    const access = await readAccess(workspace);
    if (action === 'add') {
      const [token, served] = [await addChannel(workspace, name, grant), publicationOf(access)];
      const domain = given ?? served?.domain;
      const serverAddress = values.address ?? served?.serverAddress ?? `http://localhost:${DEFAULT_PORT}`;
      const invitation = invitationText({ token, domain: domain ?? 'DOMAIN', serverAddress });
      // Standard output has the token alone, for scripts.
      await printLine(token);
      return tell(message(domain ? 'sync.cli.invitation' : 'sync.cli.invitationPattern', { invitation }));
    }
    const channels = channelsOf(access);
    if (action === 'revoke')
      return revokeChannel(
        workspace,
        channels.find((each) => each.name === name)?.id ?? fail('sync.cli.noChannel', { name })
      );
    for (const { name, writable, tables } of channels) {
      const rights = message(writable ? 'sync.readWrite' : 'sync.readOnlyAccess');
      await printLine(worded(message('sync.cli.channel', { name, access: rights, tables: tables.join(', ') })));
    }
  });
}
