/**
 * Resolves once the thread has done what was waiting. A timer would serve, but browsers hold back a timer that follows
 * five others by 4 ms, which for work in turns of 25 ms is a sixth of its time.
 */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if ('setImmediate' in globalThis) return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
