import { fail } from '$lib/core/error';
import { bundleNotebook } from '../notebooks/bundle';
import { BY_HAND, ordered } from '$lib/store/format';
import { readNotebook } from '$lib/store/repositories/notebooks';
import type { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';
import { planVersion } from './parameters';

/** A notebook as it was published, with the types, library items and notebooks that it used. It never changes. */
export interface Version {
  number: number;
  publishedAt: number;
  source: string;
}

export const versionsKey = (notebook: string): string => `version/${notebook}/`;

/** From the latest. */
export async function listVersions(workspace: Workspace, notebook: string, limit?: number): Promise<Version[]> {
  const entries = await workspace.storage.range(versionsKey(notebook), { reverse: true, limit });
  return entries.map(([, text]) => JSON.parse(text) as Version);
}

export async function latestVersion(workspace: Workspace, notebook: string): Promise<Version | undefined> {
  return (await listVersions(workspace, notebook, 1))[0];
}

export async function readVersion(workspace: Workspace, notebook: string, number: number): Promise<Version> {
  return (
    (await workspace.read<Version>(versionsKey(notebook) + ordered(number))) ?? fail('version.notFound', { number })
  );
}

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
    group.put(versionsKey(notebook) + ordered(version.number), version);
    return version;
  });
}
