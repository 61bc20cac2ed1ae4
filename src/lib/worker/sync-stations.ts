import { socketDial } from '$lib/services/sync/protocol/line';
import { SyncService, type SyncHost } from '$lib/services/sync/sync-service';
import { COMMITS_CHANNEL, WORKSPACES_CHANNEL, type WorkspaceEvent, type WorkspaceId } from './protocol';
import { workerSandbox } from './sandbox';
import { listWorkspaces, workspaceOf } from './workspaces';

const host: SyncHost = { workspace: workspaceOf, nameOf, dial: socketDial, sandbox: workerSandbox };
const stations = new Map<WorkspaceId, Promise<SyncService>>();

/** Starts it if it is not running. Only the leading tab may ask. */
export function syncServiceOf(id: WorkspaceId): Promise<SyncService> {
  const starting = stations.get(id) ?? start(id);
  stations.set(id, starting);
  starting.catch(() => stations.get(id) === starting && stations.delete(id));
  return starting;
}

async function nameOf(id: WorkspaceId): Promise<string | undefined> {
  const name = (await listWorkspaces()).find((each) => each.id === id)?.name;
  return typeof name === 'string' ? name : undefined;
}

async function start(id: WorkspaceId): Promise<SyncService> {
  const station = new SyncService(id, await workspaceOf(id), host);
  await station.refresh();
  return station;
}

function tellAll(id: WorkspaceId): void {
  for (const starting of stations.values()) void Promise.allSettled([starting.then((station) => station.notice(id))]);
}

new BroadcastChannel(COMMITS_CHANNEL).onmessage = ({ data }: MessageEvent<WorkspaceId>) => tellAll(data);

new BroadcastChannel(WORKSPACES_CHANNEL).onmessage = ({ data: { id, deleted } }: MessageEvent<WorkspaceEvent>) => {
  if (deleted) {
    void Promise.allSettled([stations.get(id)?.then((station) => station.stop())]);
    stations.delete(id);
  }
  tellAll(id);
};
