import { expect, test } from 'vitest';
import { Pacer } from '$lib/io/http/pacer';

test('runs that wait together take their turns one interval apart', async () => {
  let time = 0;
  const pacer = new Pacer({ now: () => time, sleep: undefined });
  const starts = [];
  const wait = async (ms) => {
    const until = time + ms;
    await new Promise(setImmediate);
    time = Math.max(time, until);
  };
  await Promise.all([1, 2, 3, 4].map(() => pacer.turn('a', 8, wait).then(() => starts.push(time))));
  expect(starts).toEqual([0, 125, 250, 375]);
});

test('a clock that is set back does not hold the next call', async () => {
  let time = 3_600_000;
  const pacer = new Pacer({ now: () => time, sleep: undefined });
  const wait = () => Promise.reject(new Error('It waited'));
  await pacer.turn('a', 1, wait);
  time = 0;
  await expect(pacer.turn('a', 1, wait)).resolves.toBeUndefined();
});
