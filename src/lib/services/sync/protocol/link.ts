import { message, type Message } from '$lib/messages/message';
import { fail, reasonOf } from '$lib/core/error';
import type { Workspace } from '$lib/store/workspace';
import { publicationOf, readAccess } from '../domain/access';
import type { Domain } from './protocol';
import { editionOf, workspaceDomain } from '../domain/workspace-domain';

export interface LinkStatus {
  state: 'disabled' | 'connecting' | 'waiting' | 'connected' | 'revoked' | 'failed';
  statusText: Message;
}

/** A provider's live connection. It calls its `onChange` when its status or the domain's tables change. */
export interface Link extends Domain {
  readonly status: LinkStatus;
  /** For a workspace of this browser, the domain under which it is or was last published. */
  readonly publishedAs?: string;
  /** Tells it of a commit in a workspace of this browser, or of that workspace's deletion. */
  notice?(workspace: string): Promise<void>;
  close(): void;
}

/** A provider that cannot connect as it is set up. */
export function deadLink(state: LinkStatus['state'], statusText: Message): Link {
  return { status: { state, statusText }, call: async () => fail('sync.offline'), close: () => undefined };
}

/** A workspace of this browser. Its owner is the rule's own, so it needs no token. */
export function localLink(id: string, open: () => Promise<Workspace>, sample: boolean, onChange: () => void): Link {
  let status: LinkStatus = { state: 'connecting', statusText: message('sync.link.connecting') };
  let seen: string | undefined;
  let publishedAs: string | undefined;
  const checked = async (): Promise<Workspace> => {
    const workspace = await open();
    return workspace.head.sample === sample ? workspace : fail('sync.sampleOnly');
  };
  async function notice(changed: string): Promise<void> {
    if (changed !== id) return;
    const before = seen;
    try {
      const workspace = await checked();
      publishedAs = publicationOf(await readAccess(workspace))?.domain;
      seen = `${publishedAs} ${editionOf(workspace)}`;
      status = { state: 'connected', statusText: message('sync.link.local') };
    } catch (error) {
      seen = undefined;
      status = { state: 'failed', statusText: reasonOf(error) };
    }
    if (seen !== before) onChange();
  }
  return {
    get status() {
      return status;
    },
    get publishedAs() {
      return publishedAs;
    },
    call: async (call, request) => workspaceDomain(await checked()).call(call, request),
    notice,
    close: () => undefined
  };
}
