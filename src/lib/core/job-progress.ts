/** Whoever waits for long work reads its progress here, and cancels it here. It then fails with `job.cancelled`. */
export interface JobProgress {
  done: number;
  total: number;
  cancelled?: boolean;
}
