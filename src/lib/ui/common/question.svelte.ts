import type { Message } from '$lib/messages/message';
import type { Reach } from '$lib/services/notebooks/reach';
import type { FileNotice } from '$lib/services/editor/runs';
import type { NotebookRef } from '$lib/services/editor/preview-sessions';

/** The last answer is the usual one, unless the choice is `risky`: then that is to back out. */
export interface Choice {
  title: Message;
  says: Message[];
  answers: [answer: Answer, label: Message][];
  risky?: boolean;
  laterRun?: string;
}

/** What a run must ask before it starts or goes on, on whichever page that is. */
export type Question = { reach: Reach } | { files: FileNotice[]; of: NotebookRef } | Choice;
/** `again` is to look afresh, since the user has changed something. */
export type Answer = 'go' | 'skip' | 'again' | undefined;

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
