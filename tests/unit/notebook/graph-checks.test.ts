import { expect, test } from 'vitest';
import { Graph } from '$lib/notebook/graph';
import { flowWarnings } from '$lib/notebook/graph-checks';
import { parseNotebook } from '$lib/notebook/notebook';
import { runNotebook } from '../../support/harness';
import { WEEK, workflow } from '../../support/workflows';

const step = (id, rest = {}) => ({ id, kind: 'set', ...rest });
const loop = (rest = {}) => ({ id: 'loop', kind: 'each', days: WEEK, body: 'a', ...rest });
const branch = (id, next, rest = {}) => ({ id, kind: 'branch', cases: [{ when: 'true', next }], ...rest });

test.each([
  ['a cell after the end', [step('a', { next: 'end' }), step('b')], { b: 'flow.unreachable' }],
  ['a cell after a fail', [{ id: 'a', kind: 'fail' }, step('b')], { b: 'flow.unreachable' }],
  ['a handler', [step('a', { next: 'end', onError: 'b' }), step('b')], {}],
  ['a closed loop', [step('a'), step('b'), step('c', { next: 'b' })], { b: 'flow.noWayOut', c: 'flow.noWayOut' }],
  ['a loop with a branch out', [branch('a', 'end'), step('b', { next: 'a' })], {}],
  ['a loop that ends in a fail', [branch('a', 'a'), { id: 'b', kind: 'fail' }], {}],
  [
    'a loop whose branch is disabled',
    [branch('a', 'end', { disabled: true }), step('b', { next: 'a' })],
    { b: 'flow.noWayOut' }
  ],
  ['an each', [loop(), step('a', { next: 'loop' }), step('b')], {}],
  ['a disabled each', [loop({ disabled: true }), step('a', { next: 'loop' }), step('b')], {}],
  ['a closed loop in a turn', [loop(), step('a', { next: 'a' })], { a: 'flow.noWayOut' }],
  [
    'a closed loop around an each',
    [loop({ next: 'b' }), step('a'), step('b', { next: 'loop' })],
    { loop: 'flow.noWayOut', b: 'flow.noWayOut' }
  ]
])('%s', (_, cells, expected) => {
  const warnings = flowWarnings(new Graph(parseNotebook(workflow(cells))));
  expect(Object.fromEntries([...warnings].map(([id, { code }]) => [id, code]))).toEqual(expected);
});

test.each([
  ['warns of a cell that it cannot reach', {}, {}, [['b', 'flow.unreachable']]],
  ['does not warn of a disabled one', { disabled: true }, {}, []],
  ['up to a cell does not warn of it', {}, { stopAfter: 'a' }, []]
])('a run %s', async (_, left, options, expected) => {
  const pause = (id, rest) => ({ id, kind: 'wait', seconds: 0, ...rest });
  const { record: run } = await runNotebook(workflow([pause('a', { next: 'end' }), pause('b', left)]), options);
  expect(run.status).toBe('succeeded');
  expect(run.warnings.map(({ cell, message }) => [cell, message.code])).toEqual(expected);
});
