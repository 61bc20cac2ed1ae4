import { workspaces } from '$lib/messages/workspaces';
import { MAX_NAME_LENGTH, WORKSPACES, type WorkspaceId, type WorkspaceInfo } from './workspace-info';
import { fail } from '$lib/core/error';

const plain = (name: string): string => name.trim().replace(/\s+/g, ' ').toLowerCase();

/**
 * Whether a workspace other than `own` goes by this name, in any case. The first two keep their names in both languages
 * even while renamed, since they take them again once deleted.
 */
export function isNameTaken(name: string, all: readonly WorkspaceInfo[], own?: WorkspaceId): boolean {
  const given = all.flatMap((other) => (other.id !== own && typeof other.name === 'string' ? other.name : []));
  const reserved = WORKSPACES.flatMap((id) => (id === own ? [] : workspaces[`workspaces.${id}`]));
  return [...given, ...reserved].some((other) => plain(other) === plain(name));
}

/** The name itself, or that with the first number that makes it free. */
export function freeWorkspaceName(wanted: string, all: readonly WorkspaceInfo[]): string {
  const stem = wanted.trim().slice(0, MAX_NAME_LENGTH - 6) || 'Loadbook';
  let name = stem;
  for (let copy = 2; isNameTaken(name, all); copy++) name = `${stem} (${copy})`;
  return name;
}

/** A typed name as it is to be stored. `own` is the workspace that is being renamed. */
export function checkedWorkspaceName(typed: string, all: readonly WorkspaceInfo[], own?: WorkspaceId): string {
  const name = typed.trim();
  if (name === '' || name.length > MAX_NAME_LENGTH) fail('workspaces.badName', { limit: MAX_NAME_LENGTH });
  return isNameTaken(name, all, own) ? fail('workspaces.nameTaken', { name }) : name;
}
