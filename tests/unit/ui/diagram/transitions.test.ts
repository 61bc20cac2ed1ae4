import { expect, test } from 'vitest';
import { draftOf } from '$lib/notebook/draft';
import { connectEdit, removal, START_NODE, transitionsOf } from '$lib/ui/diagram/transitions';

const draft = draftOf(`cells:
  - { id: about, kind: note }
  - { id: ask, kind: request, onError: stop }
  - { id: more, kind: branch, cases: [{ when: 1 < 2, next: about }], next: gone }
  - { id: stop, kind: fail }`);
const transitions = transitionsOf(draft, () => undefined);

test('control passes notes by, ends at a fail cell, and may lead to a missing one', () => {
  expect(transitions.map(({ from, way, to }) => `${from} ${way} ${to}`)).toEqual([
    `${START_NODE} next ask`,
    'ask next more',
    'ask error stop',
    'more default gone',
    'more case ask'
  ]);
});

test('removing the usual way ends the run there, and removing another leaves none', () => {
  expect(transitions.map(removal)).toEqual([
    undefined,
    { path: ['cells', 1, 'next'], value: 'end' },
    { path: ['cells', 1, 'onError'], value: undefined },
    { path: ['cells', 2, 'next'], value: 'end' },
    { path: ['cells', 2, 'cases', 0], value: undefined }
  ]);
});

test('a connection sets the first cell or a transition, or adds a case', () => {
  expect(connectEdit(draft, START_NODE, 'next', 'more')).toEqual({ path: ['first'], value: 'more' });
  expect(connectEdit(draft, 'more', 'error', 'stop')).toEqual({ path: ['cells', 2, 'onError'], value: 'stop' });
  expect(connectEdit(draft, 'more', 'case', 'stop').value).toEqual([
    { when: '1 < 2', next: 'about' },
    { next: 'stop' }
  ]);
});
