/** The first signal aborts `work`, which then ends in good order. Any later one ends the process. */
export async function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const restore = (): void => void process.off('SIGINT', cancel).off('SIGTERM', cancel);
  const cancel = (): void => {
    restore();
    controller.abort();
  };
  process.on('SIGINT', cancel).on('SIGTERM', cancel);
  return work(controller.signal).finally(restore);
}
