const MAX_STEPS = 200;
/** Typing in one field is one step for as long as it goes on without this long a pause. */
const TYPING_PAUSE_MS = 1000;

/** The texts that Undo and Redo go back and forth between. */
export class History {
  #past: string[] = [];
  #future: string[] = [];
  #last?: { place: string | undefined; time: number };

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Notes the text from before an edit. `place` names the field that was typed in, if one was. */
  record(before: string, place: string | undefined, time: number): void {
    const goesOn = place !== undefined && place === this.#last?.place && time - this.#last.time < TYPING_PAUSE_MS;
    if (!goesOn) this.#past = [...this.#past.slice(1 - MAX_STEPS), before];
    [this.#future, this.#last] = [[], { place, time }];
  }

  undo(current: string): string | undefined {
    return this.#move(this.#past, this.#future, current);
  }

  redo(current: string): string | undefined {
    return this.#move(this.#future, this.#past, current);
  }

  #move(from: string[], to: string[], current: string): string | undefined {
    this.#last = undefined;
    if (from.length > 0) to.push(current);
    return from.pop();
  }
}
