/**
 * Orders the effects of parallel turns. Only the earliest turn, which leads, may change the run or anything outside it.
 * Each later turn has a queue of its own, which holds its effects back until the turns before it have ended.
 */
export class EffectQueue {
  #held?: (() => void)[];
  #promotion?: Promise<void>;
  #promote?: () => void;

  constructor(
    readonly signal: AbortSignal,
    ahead = false
  ) {
    if (!ahead) return;
    this.#held = [];
    this.#promotion = new Promise((resolve) => {
      this.#promote = resolve;
      signal.addEventListener('abort', () => resolve(), { once: true });
    });
  }

  inOrder(effect: () => void): void {
    if (this.#held) this.#held.push(effect);
    else effect();
  }

  /** Resolves once its turn leads, and rejects if the turn is aborted before that. */
  async untilLeading(): Promise<void> {
    await this.#promotion;
    if (this.#held) this.signal.throwIfAborted();
  }

  promote(): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const effect of held) effect();
    this.#promote?.();
  }
}
