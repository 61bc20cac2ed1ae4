import type { Message } from '$lib/messages/message';
import { reasonOf } from '$lib/core/error';

/** An action of the user's: whether it is under way, and why it last failed. */
export class Attempt {
  busy = $state(false);
  error = $state.raw<Message>();

  /** Gives whether the work succeeded. */
  async run(work: () => unknown): Promise<boolean> {
    [this.busy, this.error] = [true, undefined];
    try {
      await work();
      return true;
    } catch (error) {
      this.error = reasonOf(error);
      return false;
    } finally {
      this.busy = false;
    }
  }
}
