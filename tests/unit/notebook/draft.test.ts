import { expect, test } from 'vitest';
import { readDraft, readUnfinished } from '$lib/notebook/draft';
import { parseNotebook } from '$lib/notebook/notebook';
import { withoutUnneeded } from '$lib/notebook/partial-run';
import { located } from '$lib/services/editor/cell-view-model';
import { message } from '$lib/messages/message';
import { failureOf } from '../../support/harness';

const notebook = (...cells) => `format: 1\nid: N\ncells:\n${cells.map((cell) => `  - { ${cell} }\n`).join('')}`;
const FILE = 'id: a, kind: file';
const kinds = (source) => parseNotebook(source).cells.map(({ kind }) => kind);

test('every mistake of a draft is found with its path, and the sound cells stay usable', () => {
  const source = `timeZone: Mars\n${notebook(FILE, 'id: b, kind: request, timeout: soon', 'id: c, kind: note, text: x, next: gone')}`;
  const { notebook: usable, problems, broken } = readDraft(source);
  expect(problems.map(({ path }) => path.join('.')).sort()).toEqual([
    'cells.1.timeout',
    'cells.1.url',
    'cells.2.next',
    'timeZone'
  ]);
  expect([[...broken], usable.timeZone, usable.cells[0].kind]).toEqual([['b', 'c'], 'UTC', 'file']);
});

test('a file may be unfinished, but not wrong', async () => {
  expect(readUnfinished(notebook('id: b, kind: request')).id).toBe('N');
  expect(await failureOf(() => readUnfinished(notebook('id: b, kind: request, ulr: x')))).toMatch(/^Line 4: ulr/);
  expect(await failureOf(() => readUnfinished('- a list'))).toMatch(/^Line 1/);
});

test('an unfinished cell stops no run that does not come to it', () => {
  expect(kinds(withoutUnneeded(notebook(FILE, 'id: b, kind: request, disabled: true')))).toEqual(['file', 'note']);
  expect(kinds(withoutUnneeded(notebook(FILE, 'id: b, kind: request'), 'a'))).toEqual(['file', 'note']);
  expect(() => kinds(withoutUnneeded(notebook('id: b, kind: request', FILE), 'a'))).toThrow();
  expect(withoutUnneeded(notebook(FILE))).toBe(notebook(FILE));
});

test('a failure is traced to its field, unless the name could mean two', () => {
  const cause = message('notebook.empty');
  const at = (field) => message('at.field', { field, cause });
  const cell = { steps: [{}, { match: { code: 'x' } }], table: 'T', map: { table: 'y' } };
  expect(located(message('at.step', { step: '2 (c)', cause: at('code') }), cell)).toEqual({
    path: ['steps', 1, 'match', 'code'],
    message: cause
  });
  const step = message('step.numbered', { number: 2, name: message('stepKind.join') });
  expect(located(message('at.step', { step, cause }), cell).path).toEqual(['steps', 1]);
  expect(located(at('table'), cell)).toEqual({ path: [], message: at('table') });
});
