export interface Stepping {
  /** Whether to pause before the very next cell. */
  step: boolean;
  breakpoints: readonly string[];
}

/** The gate of a run that a person steps through. */
export class Stepper {
  /** The cell that is about to run. */
  pausedAt?: string;
  #stepping: Stepping;
  #open?: () => void;

  constructor(
    stepping: Stepping,
    readonly onPause: () => void
  ) {
    this.#stepping = stepping;
  }

  async gate(cell: string): Promise<void> {
    if (!this.#stepping.step && !this.#stepping.breakpoints.includes(cell)) return;
    await new Promise<void>((open) => {
      [this.pausedAt, this.#open] = [cell, open];
      this.onPause();
    });
  }

  /** Lets a paused run go on, and tells where it is to pause next. */
  proceed(stepping: Stepping): void {
    [this.#stepping, this.pausedAt] = [stepping, undefined];
    this.#open?.();
  }
}
