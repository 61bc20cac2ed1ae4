const COUNTER_LIMIT = 10_000;

/**
 * A hybrid logical clock: `milliseconds-counter-replica`, padded so that stamps sort as text.
 * The next stamp is always later than the last, even when the machine's clock goes back.
 */
export function nextStamp(last: string, now: number, replica: string): string {
  const [time, counter] = last.split('-', 2).map(Number);
  if (now > time) return stamp(now, 0, replica);
  return counter + 1 < COUNTER_LIMIT ? stamp(time, counter + 1, replica) : stamp(time + 1, 0, replica);
}

export function stamp(time: number, counter: number, replica: string): string {
  return `${String(time).padStart(14, '0')}-${String(counter).padStart(4, '0')}-${replica}`;
}
