/** Runs full JavaScript where it can reach nothing, under a deadline held from outside. */
export interface Sandbox {
  /** `code` is the body of a function of `input`. Both `input` and the result are JSON data. */
  run(code: string, input: unknown, signal: AbortSignal): Promise<{ value: unknown; log: string[] }>;
}
