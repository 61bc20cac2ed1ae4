import { message } from '$lib/messages/message';
import type { Workspace } from '$lib/store/workspace';
import { readAccess, type SyncAccess } from './access';
import { respond, type RpcResponse } from '../protocol/conversation';
import { digest } from '$lib/core/digest';
import type { Dial, Line } from '../protocol/line';
import type { LinkStatus } from '../protocol/link';
import { frame, readRelayFrame } from '../protocol/relay-frames';
import { editionOf, workspaceDomain } from './workspace-domain';

/** A rule has two questions open at most, so this is room for many rules on one token. */
const MAX_OPEN_QUESTIONS = 256;

interface Guest {
  /** Known once its token is accepted. */
  channel?: string;
  edition?: string;
  open: number;
}

/** A workspace at a relay, answering those who have its tokens. A revoked one is told so; any other gets no word. */
export class Publisher {
  status: LinkStatus = { state: 'connecting', statusText: message('sync.link.connecting') };
  readonly #line: Line;
  readonly #guests = new Map<string, Guest>();

  constructor(
    readonly workspace: Workspace,
    dial: Dial,
    domain: string,
    key: string
  ) {
    this.#line = dial({
      onOpen: () => this.#line.send(JSON.stringify({ domain, key })),
      // A workspace that can no longer be read answers nothing.
      onMessage: (text) => void this.#hear(text).catch(() => this.#drop(readRelayFrame(text).guest)),
      onClose: () => {
        this.#guests.clear();
        this.status = { state: 'connecting', statusText: message('sync.link.noRelay') };
      }
    });
  }

  /** The ids of the channels in use, once for each guest. */
  get connected(): string[] {
    return [...this.#guests.values()].flatMap(({ channel }) => channel ?? []);
  }

  /** After a commit: drops the guests whose tokens were revoked, and tells the others if their tables changed. */
  async refresh(): Promise<void> {
    if (this.connected.length === 0) return;
    const [access] = await Promise.all([readAccess(this.workspace), this.workspace.open([])]);
    for (const [number, guest] of this.#guests) {
      if (guest.channel === undefined) continue;
      const channel = channelIn(access, guest);
      const edition = channel && editionOf(this.workspace, channel.tables);
      if (!channel) this.#dismiss(number);
      else if (edition !== guest.edition) this.#tell(number, { notice: 'changed' });
      guest.edition = edition;
    }
  }

  close(): void {
    this.#line.close();
    this.#guests.clear();
  }

  async #hear(framed: string): Promise<void> {
    const { word, guest: number, text } = readRelayFrame(framed);
    if (word === 'ready') this.status = { state: 'connected', statusText: message('sync.link.published') };
    else if (word === 'leave') this.#guests.delete(number);
    else if (word === 'join') await this.#admit(number, text);
    else if (word === 'from') await this.#answer(number, text);
  }

  async #admit(number: string, token: string): Promise<void> {
    const guest: Guest = { open: 0 };
    this.#guests.set(number, guest);
    const hash = await digest(token);
    const access = await readAccess(this.workspace);
    if (this.#guests.get(number) !== guest) return;
    if (access?.revoked?.includes(hash)) return this.#dismiss(number);
    const channel = access?.channels.find((each) => each.hash === hash);
    if (!channel) return;
    Object.assign(guest, { channel: channel.id, edition: editionOf(this.workspace, channel.tables) });
    this.#tell(number, { notice: 'welcome' });
  }

  /** The token is looked up for every question, so revoking it needs no message to arrive anywhere. */
  async #answer(number: string, text: string): Promise<void> {
    const guest = this.#guests.get(number);
    if (guest?.channel === undefined) return;
    if (++guest.open > MAX_OPEN_QUESTIONS) return this.#drop(number);
    const channel = channelIn(await readAccess(this.workspace), guest);
    if (this.#guests.get(number) !== guest) return;
    if (!channel) return this.#dismiss(number);
    const answered = await respond(workspaceDomain(this.workspace, channel), text);
    guest.open--;
    // A relay that has restarted gives the same number to another guest.
    if (this.#guests.get(number) === guest) this.#tell(number, answered);
  }

  #tell(number: string, answered: RpcResponse): void {
    this.#line.send(frame('to', number, JSON.stringify(answered)));
  }

  #dismiss(number: string): void {
    this.#guests.delete(number);
    this.#tell(number, { notice: 'revoked' });
    this.#line.send(frame('drop', number));
  }

  #drop(number: string): void {
    if (this.#guests.get(number)?.channel !== undefined) this.#line.send(frame('drop', number));
    this.#guests.delete(number);
  }
}

function channelIn(access: SyncAccess | undefined, { channel }: Guest): SyncAccess['channels'][number] | undefined {
  return access?.channels.find(({ id }) => id === channel);
}
