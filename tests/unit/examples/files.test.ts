import { expect, test } from 'vitest';
import { parseNotebook } from '$lib/notebook/notebook';
import { EXAMPLES } from '$lib/examples';
import { EXAMPLE_FILES } from '$lib/examples/files';

test('every example is listed under its id', () => {
  expect(EXAMPLE_FILES).toEqual(new Map([...EXAMPLES].map(([file, source]) => [parseNotebook(source).id, file])));
});
