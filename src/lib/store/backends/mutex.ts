import type { Release } from './storage';

/** Takes turns within one thread, in the order of asking. */
export class Mutex {
  #last: Promise<void> = Promise.resolve();

  acquire(): Promise<Release> {
    const before = this.#last;
    return new Promise((granted) => {
      this.#last = new Promise((release) => void before.then(() => granted(release)));
    });
  }

  async run<T>(work: () => Promise<T> | T): Promise<T> {
    const release = await this.acquire();
    try {
      return await work();
    } finally {
      release();
    }
  }
}
