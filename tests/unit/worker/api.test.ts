import { expect, test, vi } from 'vitest';
import { answer } from '$lib/worker/api';
import { failureOf } from '../../support/harness';

const server = vi.hoisted(() => ({ running: false }));
vi.mock('$lib/worker/later-api', () => {
  if (!server.running) throw new TypeError('Failed to fetch dynamically imported module');
  return { laterApi: { backupProgress: () => 1 } };
});

test('a part of the engine that fails to load says so, and is asked for again', async () => {
  expect(await failureOf(() => answer('backupProgress', []))).toContain('The engine could not be loaded');
  server.running = true;
  expect(await answer('backupProgress', [])).toBe(1);
});
