import type { Resumption } from '$lib/store/resume';
import type { Reach } from '$lib/worker/reach';

/** What a run must ask before it starts, on whichever page it is started. */
export type Question = { reach: Reach } | { doubt: NonNullable<Resumption['doubt']> };
export type Answer = 'go' | 'skip' | undefined;

class Asking {
  open = $state.raw<{ question: Question; answer(answer: Answer): void }>();
}

export const asking = new Asking();

/** Gives undefined if the user backs out. */
export function ask(question: Question): Promise<Answer> {
  asking.open?.answer(undefined);
  return new Promise((resolve) => {
    asking.open = {
      question,
      answer(answer) {
        asking.open = undefined;
        resolve(answer);
      }
    };
  });
}
