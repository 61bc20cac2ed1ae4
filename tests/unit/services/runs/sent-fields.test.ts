import { expect, test } from 'vitest';
import { parseNotebook } from '$lib/notebook/notebook';
import { storeNotebook } from '$lib/store/repositories/notebooks';
import { newWorkspace } from '../../../support/harness';
import { changeType, withAttributes } from '../../../support/type-edits';
import { workflow } from '../../../support/workflows';

async function brokenByMargin(read, send) {
  const workspace = await newWorkspace();
  const source = workflow([
    { id: 'items', kind: 'read', table: 'Item', ...read },
    { id: 'send', kind: 'http', url: 'https://api.test/', ...send }
  ]);
  await storeNotebook(workspace, parseNotebook(source), source, 'add');
  return (await changeType(workspace, 'Item', {}, withAttributes({ margin: { type: 'decimal' } }))).broken;
}

test('a new attribute does not reach a service without a review', async () => {
  expect(await brokenByMargin()).toEqual({
    'notebook N': expect.stringMatching(/^[^`]*send `margin` to the service too[^`]*$/)
  });
});

test.each([
  [{ fields: ['code'] }, {}],
  [{}, { fields: ['code'] }],
  [{}, { batch: 1, method: 'DELETE', url: 'https://api.test/{{code}}' }]
])('one that would not be sent asks nothing: %j, %j', async (read, send) => {
  expect(await brokenByMargin(read, send)).toEqual({});
});
