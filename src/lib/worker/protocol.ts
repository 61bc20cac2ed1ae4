import type { Message } from '$lib/messages/message';

/** Comlink strips an error of its fields, so a failure crosses to the page as plain data. */
export type Result<T> = { ok: true; value: T } | { ok: false; reason: Message };

/** The worker's first message, sent once it listens. It holds the Web Lock `lock` for as long as it lives. */
export interface Ready {
  lock: string;
}

/** Every commit is announced here, with its workspace's id, to all tabs. */
export const COMMITS_CHANNEL = 'loadbook/commits';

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
