import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HashedRows, keyHash } from '$lib/core/values/key-hash';
import { newWorkspace, runNotebook } from '../../support/harness';

test('after any adds and removes, it has what a plain map has', () => {
  const hashes = fc.oneof(
    fc.integer({ min: -3, max: 3 }).map((each) => each << 12),
    fc.integer()
  );
  const steps = fc.array(fc.tuple(fc.nat(300), fc.option(hashes)), { maxLength: 600, size: 'max' });
  fc.assert(
    fc.property(steps, (changes) => {
      const [hashed, plain] = [new HashedRows(), new Map()];
      for (const [number, hash] of changes) {
        if (plain.has(number)) hashed.remove(plain.get(number), number);
        plain.delete(number);
        if (hash !== null) hashed.add(hash, number);
        if (hash !== null) plain.set(number, hash);
      }
      const asked = changes.map(([, hash]) => hash ?? 0);
      const having = (hash) => [...plain.keys()].filter((number) => plain.get(number) === hash).sort((a, b) => a - b);
      expect(asked.map((hash) => hashed.candidates(hash))).toEqual(asked.map(having));
    }),
    { seed: 4, numRuns: 20 }
  );
});

test('two keys with one hash are two rows, in a save and in a table', async () => {
  const [a, b] = ['KGWEHV8', 'KMCP17G'];
  expect(keyHash([a])).toBe(keyHash([b]));
  const workspace = await newWorkspace();
  const source = `{ format: 1, id: N, cells: [{ id: file, kind: file }, { id: rows, kind: extract, format: csv, fields: { code: text } },
    { id: save, kind: save, table: Currency, map: { code: code } }] }`;
  const saved = async (...codes) =>
    (await runNotebook(source, { workspace, files: { file: ['code', ...codes].join('\n') } })).record.cells.save.saved;
  expect(await saved(a)).toMatchObject({ new: 1 });
  expect(await saved(b, a, b)).toMatchObject({ new: 1, unchanged: 1, duplicate: 1 });
  expect([a, b].map((code) => workspace.table('Currency').find(['code'], [code]))).toEqual([[4], [5]]);
});
