import { expect, test } from 'vitest';
import { deleteSecret, listSecrets, saveSecret } from '$lib/services/connection/secrets';
import { secretsOf } from '$lib/store/repositories/secrets';
import { failureOf, newWorkspace } from '../../../support/harness';

const TOKEN = { name: 'TOKEN', value: 'tok-42', origins: ['https://a.test/any/path', 'https://b.test'] };

test('a secret is listed without its value, and goes to a new origin only if the value is given again', async () => {
  const workspace = await newWorkspace();
  await saveSecret(workspace, TOKEN, 'add');
  expect(await listSecrets(workspace)).toEqual([{ name: 'TOKEN', origins: ['https://a.test', 'https://b.test'] }]);
  const change = (origins) => saveSecret(workspace, { ...TOKEN, value: '', origins }, 'change');
  expect(await failureOf(() => change(['https://c.test']))).toContain('enter its value again');
  await change(['https://b.test']);
  expect(await secretsOf(workspace)()).toEqual([{ ...TOKEN, origins: ['https://b.test'] }]);
  await deleteSecret(workspace, 'TOKEN');
  expect(await listSecrets(workspace)).toEqual([]);
});

test.each([
  [{ value: 'other' }, 'secret.exists'],
  [{ name: 'a b' }, 'secret.badName'],
  [{ name: 'B', origins: [] }, 'secret.needsOrigin'],
  [{ name: 'B', value: '' }, 'secret.needsValue']
])('adding %j is refused', async (given, code) => {
  const workspace = await newWorkspace();
  await saveSecret(workspace, TOKEN, 'add');
  await expect(saveSecret(workspace, { ...TOKEN, ...given }, 'add')).rejects.toMatchObject({ reason: { code } });
  expect(await secretsOf(workspace)()).toMatchObject([{ value: 'tok-42' }]);
});
