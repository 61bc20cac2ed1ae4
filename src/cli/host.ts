import type { Host } from '$lib/engine/host';
import { sampleTransport } from '$lib/examples/sample-service';
import type { Workspace } from '$lib/store/workspace';
import { systemClock } from '$lib/transport/clock';
import { Pacer } from '$lib/transport/pacer';
import { upstreamTransport } from '../server/upstream';
import { routes } from './options';
import { threadSandbox } from './sandbox';

/** The options of every command that runs notebooks. */
export const HOST_OPTIONS = { route: { type: 'string', multiple: true } } as const;

/** Reads the options at once, so that a mistake in them changes no workspace. */
export function commandHost(values: { route?: string[] }): { of(workspace: Workspace): Host; close(): Promise<void> } {
  const upstream = upstreamTransport({ routes: routes(values.route) });
  const pacer = new Pacer(systemClock);
  return {
    of: ({ head }) => ({
      transport: head.sample ? sampleTransport(systemClock.now) : upstream,
      pacer,
      sandbox: threadSandbox
    }),
    close: () => upstream.close()
  };
}
