import { socketDial } from '$lib/services/sync/protocol/line';
import { SyncService, type SyncHost } from '$lib/services/sync/sync-service';
import { COMMITS_CHANNEL, WORKSPACES_CHANNEL, type WorkspaceEvent } from '../protocol';
import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import { workerSandbox } from '../sandbox';
import { listWorkspaces, workspaceOf } from '../workspaces';

const host: SyncHost = { workspace: workspaceOf, nameOf, dial: socketDial, sandbox: workerSandbox };
const services = new Map<WorkspaceId, Promise<SyncService>>();

/** Starts it if it is not running. Only the leading tab may ask. */
export function syncServiceOf(id: WorkspaceId): Promise<SyncService> {
  const starting = services.get(id) ?? start(id);
  services.set(id, starting);
  starting.catch(() => services.get(id) === starting && services.delete(id));
  return starting;
}

async function nameOf(id: WorkspaceId): Promise<string | undefined> {
  const name = (await listWorkspaces()).find((each) => each.id === id)?.name;
  return typeof name === 'string' ? name : undefined;
}

async function start(id: WorkspaceId): Promise<SyncService> {
  const service = new SyncService(id, await workspaceOf(id), host);
  await service.refresh();
  return service;
}

function tellAll(id: WorkspaceId): void {
  for (const starting of services.values()) void Promise.allSettled([starting.then((service) => service.notice(id))]);
}

new BroadcastChannel(COMMITS_CHANNEL).onmessage = ({ data }: MessageEvent<WorkspaceId>) => tellAll(data);

new BroadcastChannel(WORKSPACES_CHANNEL).onmessage = ({ data: { id, deleted } }: MessageEvent<WorkspaceEvent>) => {
  if (deleted) {
    void Promise.allSettled([services.get(id)?.then((service) => service.stop())]);
    services.delete(id);
  }
  tellAll(id);
};
