import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextStamp, stamp } from '$lib/store/commits/stamp';

test('a stamp takes the time when that has moved on, and counts when it has not', () => {
  expect(nextStamp(stamp(5, 3, 'a-b'), 6, 'r')).toBe('00000000000006-0000-r');
  expect(nextStamp(stamp(5, 3, 'a-b'), 2, 'r')).toBe('00000000000005-0004-r');
  expect(nextStamp(stamp(5, 9999, 'a-b'), 5, 'r')).toBe('00000000000006-0000-r');
});

test('each stamp sorts after the last, whatever the clock does', () => {
  fc.assert(
    fc.property(
      fc.array(
        fc.oneof(
          fc.nat(20),
          fc.maxSafeNat().map((time) => time % 1e13)
        )
      ),
      (times) => {
        let last = stamp(0, 9998, 'z');
        for (const time of times) expect(last < (last = nextStamp(last, time, 'a'))).toBe(true);
      }
    ),
    { seed: 2 }
  );
});
