import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FUNCTION_GROUPS, FUNCTIONS } from '$lib/formula/functions';
import { help } from '$lib/messages/help';

const manual = readFileSync(new URL('../../../docs/formulas.md', import.meta.url), 'utf8');

test.each(Object.entries(FUNCTION_GROUPS))(
  'the manual lists exactly the functions of the group %s',
  (group, functions) => {
    const section = manual.split(/^#+ /m).find((part) => part.toLowerCase().startsWith(`${group}\n`));
    const firstColumn = section.match(/^\| [^|]+/gm).join();
    const listed = new Set([...firstColumn.matchAll(/`(\w+)\(/g)].map(([, name]) => name));
    expect(listed).toEqual(new Set(Object.keys(functions)));
  }
);

test('there is help for every function, and for no other', () =>
  expect(Object.keys(help).sort()).toEqual([...FUNCTIONS.keys()].map((name) => `help.${name}`).sort()));
