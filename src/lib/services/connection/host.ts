import type { Host } from '$lib/cells/host';
import { systemClock } from '$lib/core/time/clock';
import { sampleTransport } from '$lib/examples/sample-service';
import type { Workspace } from '$lib/store/workspace';

/** What a run in this workspace may use of a platform. A sample workspace calls only the sample service, and sends no mail. */
export function workspaceHost({ head: { sample } }: Workspace, platform: Omit<Host, 'sample'>): Host {
  return sample
    ? { ...platform, sample, transport: sampleTransport(systemClock.now), mail: undefined }
    : { ...platform, sample };
}
