import { message } from '$lib/messages/message';
import { fail } from '$lib/model/error';
import { addChannel, channelsOf, readAccess, revokeChannel } from '$lib/sync/access';
import { readArguments } from './options';
import { printLine } from './output';
import { worded } from './terminal';
import { ensureWorkspaceFile, withWorkspaceFile, WORKSPACE_OPTION } from './workspace-file';

/** `loadbook channel add|list|revoke`: the tokens of a workspace file. A running `serve` follows at once. */
export async function channel(args: string[]): Promise<void> {
  const { values, positionals } = readArguments({
    args,
    allowPositionals: true,
    options: { ...WORKSPACE_OPTION, table: { type: 'string', multiple: true }, write: { type: 'boolean' } }
  });
  const [action, name] = positionals;
  const grant = { tables: values.table ?? [], writable: values.write ?? false };
  if (!['add 2', 'revoke 2', 'list 1'].includes(`${action} ${positionals.length}`)) fail('sync.cli.channelUsage');
  // A domain that others are to fill can begin as no file at all.
  if (action === 'add' && grant.writable && values.workspace) await ensureWorkspaceFile(values.workspace);

  await withWorkspaceFile(values.workspace, async (workspace) => {
    if (action === 'add') return printLine(await addChannel(workspace, name, grant));
    const channels = channelsOf(await readAccess(workspace));
    if (action === 'revoke')
      return revokeChannel(
        workspace,
        channels.find((each) => each.name === name)?.id ?? fail('sync.cli.noChannel', { name })
      );
    for (const { name, writable, tables } of channels) {
      const access = message(writable ? 'sync.readWrite' : 'sync.readOnlyAccess');
      await printLine(worded(message('sync.cli.channel', { name, access, tables: tables.join(', ') })));
    }
  });
}
