import { fail } from '$lib/core/error';
import { bundleNotebook } from '../notebooks/bundle';
import { BY_HAND } from '$lib/store/format';
import { readNotebook } from '$lib/store/repositories/notebooks';
import type { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';
import { planVersion } from '../schedules/parameters';
import { latestVersion, putVersion, type Version } from '$lib/store/repositories/versions';

/**
 * Freezes the notebook as its next version, unless it is the same as the latest. A notebook with a mistake is
 * refused, and so is one that `accept` throws at.
 */
export function publishVersion(
  workspace: Workspace,
  notebook: string,
  accept: (source: string) => Promise<void>
): Promise<Version> {
  return new Writer(workspace, BY_HAND).once(async (group) => {
    const source = await bundleNotebook(workspace, notebook);
    const latest = await latestVersion(workspace, notebook);
    if (latest?.source === source) return latest;
    const plan = await planVersion(workspace, source);
    plan.check();
    for (const id of [notebook, ...Object.keys(plan.notebook.library.notebooks)])
      if ((await readNotebook(workspace, id)).unreviewed) fail('version.unreviewed', { id });
    await accept(source);
    const version: Version = { number: (latest?.number ?? 0) + 1, publishedAt: workspace.now(), source };
    putVersion(group, notebook, version);
    return version;
  });
}
