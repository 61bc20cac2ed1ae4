import { LoadbookError, reasonOf } from '$lib/core/error';
import type { Result } from '../protocol';

const NAME = 'loadbook/sync';

type Note =
  | { kind: 'who' }
  | { kind: 'leader'; leader: string }
  | { kind: 'call'; leader: string; id: string; args: unknown[] }
  | { kind: 'result'; id: string; result: Result<unknown> };

/**
 * One tab's worker leads, for as long as it lives, and then the next takes over. Every tab's calls are carried out
 * by the leader. A call that it leaves unanswered goes to its successor.
 */
export class Leadership {
  readonly #own = crypto.randomUUID();
  readonly #channel = new BroadcastChannel(NAME);
  readonly #open = new Map<string, { args: unknown[]; settle(result: Result<unknown>): void }>();
  #leader?: string;

  constructor(
    onLead: () => void,
    readonly carryOut: (...args: unknown[]) => Promise<unknown>
  ) {
    this.#channel.onmessage = ({ data }: MessageEvent<Note>) => void this.#hear(data);
    this.#post({ kind: 'who' });
    void navigator.locks.request(NAME, () => {
      onLead();
      this.#post({ kind: 'leader', leader: this.#own });
      return new Promise(() => undefined);
    });
  }

  async call(...args: unknown[]): Promise<unknown> {
    const id = crypto.randomUUID();
    const result = await new Promise<Result<unknown>>((settle) => {
      this.#open.set(id, { args, settle });
      if (this.#leader) this.#post({ kind: 'call', leader: this.#leader, id, args });
    });
    this.#open.delete(id);
    if (!result.ok) throw new LoadbookError(result.reason);
    return result.value;
  }

  /** A channel does not deliver to its sender. */
  #post(note: Note): void {
    const forSelf =
      note.kind === 'call' ? note.leader === this.#own : note.kind === 'result' && this.#open.has(note.id);
    if (!forSelf) this.#channel.postMessage(note);
    if (forSelf || note.kind === 'leader') void this.#hear(note);
  }

  async #hear(note: Note): Promise<void> {
    if (note.kind === 'who' && this.#leader === this.#own) this.#post({ kind: 'leader', leader: this.#own });
    else if (note.kind === 'result') this.#open.get(note.id)?.settle(note.result);
    else if (note.kind === 'leader' && note.leader !== this.#leader && this.#leader !== this.#own) {
      const leader = (this.#leader = note.leader);
      for (const [id, { args }] of this.#open) this.#post({ kind: 'call', leader, id, args });
    } else if (note.kind === 'call' && note.leader === this.#own) {
      const result = await this.carryOut(...note.args).then(
        (value): Result<unknown> => ({ ok: true, value }),
        (error): Result<unknown> => ({ ok: false, reason: reasonOf(error) })
      );
      this.#post({ kind: 'result', id: note.id, result });
    }
  }
}
