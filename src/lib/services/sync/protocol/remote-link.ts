import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { answerSchema, questionText, replyIn, type RpcResponse } from './conversation';
import type { Dial, Line } from './line';
import type { Link, LinkStatus } from './link';
import type { SyncMethod, SyncReply, Request } from './protocol';
import { parsed, type Greeting } from './relay-frames';

const PATIENCE_MS = 120_000;

/** A domain behind a relay. A call that is not answered fails, and is never sent again: the next pass asks anew. */
export class RemoteLink implements Link {
  status: LinkStatus = { state: 'connecting', statusText: message('sync.link.connecting') };
  readonly #line: Line;
  readonly #waiting = new Map<number, (answer: RpcResponse) => void>();
  #lastId = 0;

  constructor(
    dial: Dial,
    greeting: Extract<Greeting, { token: string }>,
    readonly onChange: () => void
  ) {
    this.#line = dial({
      onOpen: () => {
        this.#line.send(JSON.stringify(greeting));
        this.#become({ state: 'waiting', statusText: message('sync.link.waiting', { domain: greeting.domain }) });
      },
      onMessage: (text) => {
        const answer = parsed(text, answerSchema);
        if (answer?.notice === 'welcome') this.#become({ state: 'connected', statusText: message('sync.link.remote') });
        else if (answer?.notice === 'revoked') {
          this.#line.close();
          this.#become({ state: 'revoked', statusText: message('sync.link.revoked', { domain: greeting.domain }) });
        } else if (answer?.notice === 'changed') onChange();
        else if (answer?.id !== undefined) this.#waiting.get(answer.id)?.(answer);
      },
      onClose: () => {
        if (this.status.state !== 'revoked')
          this.#become({ state: 'connecting', statusText: message('sync.link.noRelay') });
      }
    });
  }

  async call<C extends SyncMethod>(call: C, request: Request<C>): Promise<SyncReply<C>> {
    if (this.status.state !== 'connected') fail('sync.offline');
    const id = ++this.#lastId;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const answer = await new Promise<RpcResponse>((answered) => {
      this.#waiting.set(id, answered);
      timer = setTimeout(() => answered({ error: message('sync.noAnswer') }), PATIENCE_MS);
      this.#line.send(questionText(id, call, request));
    });
    clearTimeout(timer);
    this.#waiting.delete(id);
    return replyIn(call, answer);
  }

  close(): void {
    this.#line.close();
    this.#become({ state: 'disabled', statusText: message('sync.link.disabled') });
  }

  #become(status: LinkStatus): void {
    this.status = status;
    for (const answered of this.#waiting.values()) answered({ error: message('sync.offline') });
    this.onChange();
  }
}
