import { expect, test } from 'vitest';
import { owedDays } from '$lib/services/schedules/schedule';

test('owed days are written as each language writes dates', () => {
  const owed = [
    { from: '2025-01-03', to: '2025-01-04' },
    { from: '2025-02-01', to: '2025-02-01' }
  ];
  expect(owedDays(owed).values.days).toEqual({
    en: '2025-01-03 – 2025-01-04, 2025-02-01',
    ru: '03.01.2025 – 04.01.2025, 01.02.2025'
  });
});
