import type { Message, Wording } from '$lib/messages/message';

/** Comlink strips an error of its fields, so a failure crosses to the page as plain data. */
export type Result<T> = { ok: true; value: T } | { ok: false; reason: Message };

/** The worker's first message, sent once it listens. It holds the Web Lock `lock` for as long as it lives. */
export interface Ready {
  lock: string;
}

/** Every commit is announced here, with its workspace's id, to all tabs. */
export const COMMITS_CHANNEL = 'loadbook/commits';

/** A workspace's making, renaming or deletion is announced here, as a `WorkspaceEvent`. */
export const WORKSPACES_CHANNEL = 'loadbook/workspaces';

export interface WorkspaceEvent {
  id: WorkspaceId;
  deleted: boolean;
}

export const MAX_NAME_LENGTH = 80;

export interface WorkspaceInfo {
  id: WorkspaceId;
  name: Wording;
  sample: boolean;
}

/** The two that every browser has. Each is made at its first use, and again after it is deleted. */
export const WORKSPACES = ['main', 'sample'] as const;
export type WorkspaceId = string;

/** How real services are reached. `preset` follows the file beside the app. */
export interface ConnectionSettings {
  mode: 'preset' | 'proxy' | 'direct';
  address: string;
  /** Each proxy has its own token, so that neither is sent the other's. */
  token: string;
  presetToken: string;
}
