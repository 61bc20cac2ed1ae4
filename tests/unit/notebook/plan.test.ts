import { expect, test } from 'vitest';
import { failureOf, runNotebook } from '../../support/harness';
import { answering, notebook, reading } from '../../support/notebooks';

const REQUEST = { id: 'ask', kind: 'request', url: 'http://localhost/' };
const [, EXTRACT] = reading({ a: 'text' });
const filter = (where) => ({ id: 'keep', name: 'Keep', kind: 'transform', steps: [{ kind: 'filter', where }] });

test('a mistake in a later cell is found before any request is sent', async () => {
  const transport = answering('<r/>');
  expect(await failureOf(() => runNotebook(notebook([REQUEST, EXTRACT, filter('b > 1')]), { transport }))).toContain(
    'Cell “Keep” (keep): Step 1 (Filter): where: There is no field “b”. There are: a.'
  );
  expect(transport.calls).toEqual([]);
});

test.each([
  ['reads a reply or a file, and none comes before it', [EXTRACT]],
  ['works on rows, and none come before it', [REQUEST, filter('true')]],
  ['works on rows, and none come before it', [{ ...REQUEST, onError: 'keep' }, EXTRACT, filter('true')]]
])('a cell that %s on some way to it is refused', async (words, cells) =>
  expect(await failureOf(() => runNotebook(notebook(cells)))).toContain(words)
);

test('a start type must descend from Run', async () => {
  expect(await failureOf(() => runNotebook(notebook([REQUEST], { start: 'Currency' })))).toContain(
    'Currency cannot start a notebook'
  );
});
