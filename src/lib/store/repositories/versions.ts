import { fail } from '$lib/core/error';
import type { CommitGroup } from '../commits/commit-group';
import { ordered } from '../format';
import type { Workspace } from '../workspace';

/** A notebook as it was published, with the types, library items and notebooks that it used. It never changes. */
export interface Version {
  number: number;
  publishedAt: number;
  source: string;
}

const versionsKey = (notebook: string): string => `version/${notebook}/`;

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

export function putVersion(group: CommitGroup, notebook: string, version: Version): void {
  group.put(versionsKey(notebook) + ordered(version.number), version);
}

export async function deleteVersions(group: CommitGroup, notebook: string): Promise<void> {
  for (const key of await group.workspace.storage.keys(versionsKey(notebook))) group.put(key, null);
}
