import type { Host } from '$lib/engine/host';
import { sampleTransport } from '$lib/examples/sample-service';
import type { Workspace } from '$lib/store/workspace';
import { systemClock } from '$lib/transport/clock';
import { Pacer } from '$lib/transport/pacer';
import { transportFor, type Connection } from './connection';
import { workerSandbox } from './sandbox';

const pacer = new Pacer(systemClock);

export function hostOf(workspace: Workspace, connection: Connection): Host {
  const transport = workspace.head.sample ? sampleTransport(systemClock.now) : transportFor(connection);
  return { transport, pacer, sandbox: workerSandbox };
}
