import type { JobProgress } from '$lib/table/view/turns';

const underWay = new Map<string, JobProgress>();

/** `ticket` is the page's name for this work, by which it follows and cancels it. */
export async function followed<T>(ticket: string, work: (progress: JobProgress) => Promise<T>): Promise<T> {
  const progress = { done: 0, total: 0 };
  underWay.set(ticket, progress);
  return work(progress).finally(() => underWay.delete(ticket));
}

const jobProgress = (ticket: string): JobProgress | undefined => underWay.get(ticket);

function cancelJob(ticket: string): void {
  const progress = underWay.get(ticket);
  if (progress) progress.cancelled = true;
}

export const jobsApi = { jobProgress, cancelJob };
