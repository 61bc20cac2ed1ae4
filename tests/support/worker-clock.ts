/**
 * Controls the time in every tab's engine, which Playwright's own clock does not reach. Times are Moscow's, as
 * `2025-01-10T12:00`. From each, the clock runs on.
 */
export async function workerClock(context, start) {
  const instant = (time) => Date.parse(`${time}+03:00`);
  let offset = instant(start) - Date.now();
  await context.route(/engine\.worker-[^/]*\.js$/, async (route) => {
    const response = await route.fetch();
    const shift = `self.clockOffset = ${offset}; { const real = Date.now; Date.now = () => real() + self.clockOffset; }\n`;
    await route.fulfill({ response, body: shift + (await response.text()) });
  });
  return {
    /** Sets the time, as a sleep would, and wakes the tabs. */
    async set(time, pages = context.pages()) {
      offset = instant(time) - Date.now();
      const workers = pages.flatMap((page) => page.workers());
      await Promise.all(
        workers.map((worker) => worker.evaluate((by) => Object.assign(self, { clockOffset: by }).name, offset))
      );
      await Promise.all(pages.map((page) => page.evaluate(() => dispatchEvent(new Event('online')))));
    }
  };
}
