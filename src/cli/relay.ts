import { existsSync } from 'node:fs';
import { message } from '$lib/messages/message';
import { fail, reasonOf } from '$lib/core/error';
import { Workspace } from '$lib/store/workspace';
import { changeAccess, checkedDomain, prepareToServe } from '$lib/services/sync/domain/access';
import { Publisher } from '$lib/services/sync/domain/publisher';
import { systemClock } from '$lib/core/time/clock';
import { startRelay } from '../server/relay';
import type { SocketService } from '../server/socket-service';
import { origin } from './options';
import { tell } from './terminal';

/** Another process, such as a load under cron, cannot announce its commits. */
const POLL_MS = 200;

export const RELAY_OPTIONS = {
  'relay-origin': { type: 'string', multiple: true },
  workspace: { type: 'string' },
  domain: { type: 'string' }
} as const;

/** The relay of `loadbook serve` and, if a workspace file is named, that file as a domain on it. */
export async function commandRelay(values: {
  'relay-origin'?: string[];
  workspace?: string;
  domain?: string;
}): Promise<SocketService & { listensAt?(address: string): Promise<unknown> }> {
  const origins = (values['relay-origin'] ?? []).map(origin);
  if (values.workspace === undefined && values.domain === undefined) return startRelay(origins);
  if (values.workspace === undefined || values.domain === undefined) fail('sync.cli.needsBoth');
  const domain = checkedDomain(values.domain);
  if (!existsSync(values.workspace)) fail('cli.noWorkspace', { path: values.workspace });

  const { openSqliteStorage } = await import('$lib/store/backends/sqlite-storage');
  const workspace = await Workspace.open(await openSqliteStorage(values.workspace), {
    sample: false,
    now: systemClock.now
  });
  const key = await prepareToServe(workspace);
  const relay = startRelay(origins);
  const publisher = new Publisher(workspace, relay.rooms.dial, domain, key);
  let failing = false;
  const refresh = (): void =>
    void publisher.refresh().then(
      () => (failing = false),
      (error) => {
        if (!failing) tell(message('cli.error', { cause: reasonOf(error) }));
        failing = true;
      }
    );
  workspace.options.onCommit = refresh;
  const poll = setInterval(refresh, POLL_MS).unref();
  return {
    ...relay,
    listensAt: (serverAddress) =>
      changeAccess(workspace, (access) => ({ ...access, lastPublication: { domain, serverAddress } })),
    async close() {
      clearInterval(poll);
      publisher.close();
      await relay.close();
      workspace.close();
    }
  };
}
