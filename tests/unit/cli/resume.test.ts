import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { command } from '../../support/command';
import { temporaryFolder } from '../../support/folders';
import { reading, rowsXml } from '../../support/notebooks';
import { workflow } from '../../support/workflows';

const load = (n) =>
  workflow([
    ...reading({ code: 'text', n: 'integer' }),
    { id: 'save', kind: 'save', table: 'Item', map: { code: 'code', n } }
  ]);

/** A workspace in which a run has failed on `zero.xml`. */
async function afterFailure() {
  const folder = temporaryFolder();
  const files = {
    'load.yaml': load('6 / n'),
    'mended.yaml': load('n + 5'),
    'zero.xml': rowsXml([{ code: 'a', n: 0 }]),
    'two.xml': rowsXml([{ code: 'a', n: 2 }])
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(folder.path(name), text);
  const loadbook = (words) => command([...words.split(' '), '--workspace', 'a.db'], { cwd: folder.root });
  expect((await loadbook('run load.yaml --file source=zero.xml')).code).toBe(1);
  return loadbook;
}

const refusal = (words) => ({ code: 1, stderr: expect.stringMatching(words) });

test('resume takes a mended notebook, and only the file that the run had', async () => {
  const loadbook = await afterFailure();
  expect(await loadbook('resume')).toMatchObject(refusal(/had the file zero\.xml.*--file source=PATH/));
  expect(await loadbook('resume --notebook mended.yaml --file source=two.xml')).toMatchObject(
    refusal(/zero\.xml.*two\.xml.*--other-files/)
  );
  expect(await loadbook('resume --without-edits --file source=zero.xml')).toMatchObject(refusal(/by zero/));
  expect(await loadbook('resume --file source=zero.xml')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/goes on with the edits.*1 new/s)
  });
});

test('resume refuses a run that a later one has superseded, until it is told to overwrite', async () => {
  const loadbook = await afterFailure();
  await loadbook('run mended.yaml --file source=two.xml');
  expect(await loadbook('resume --file source=zero.xml')).toMatchObject(refusal(/A later run.*--overwrite/));
  expect(await loadbook('resume --file source=zero.xml --overwrite')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('1 changed')
  });
});
