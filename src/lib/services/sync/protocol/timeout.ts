/** What the promise gives, or undefined if that takes longer. A dead connection can look open for a minute. */
export async function withTimeout<T>(milliseconds: number, promise: Promise<T>): Promise<T | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    return await Promise.race([
      promise,
      new Promise<undefined>((late) => (timer = setTimeout(() => late(undefined), milliseconds)))
    ]);
  } finally {
    clearTimeout(timer);
  }
}
