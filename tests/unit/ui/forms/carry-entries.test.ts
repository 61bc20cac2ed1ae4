import { expect, test } from 'vitest';
import { carryEntries } from '$lib/ui/forms/carry-entries';

/** Each is `id`, `id:name` or `id:name:type`. */
const fields = (list: string) =>
  list.split(' ').map((each) => {
    const [name, label = name, type = 'text'] = each.split(':');
    return { name, label, type };
  });

test.each([
  ['an id changes', 'z:A b:B', { z: '1', b: '2' }, []],
  ['an id and its name change', 'a:A z:Z', { a: '1', z: '2' }, []],
  ['two ids are swapped', 'b:A a:B', { b: '1', a: '2' }, []],
  ['a name changes and the order too', 'b:Other a:A', { a: '1', b: '2' }, []],
  ['a field is removed', 'b:B', { b: '2' }, ['a']],
  ['a field gives way to one of another type', 'z:Z:date b:B', { b: '2' }, ['a']]
])('what was typed is carried over, or told as lost, when %s', (_, after, carried, lost) => {
  const result = carryEntries({ a: '1', b: '2' }, fields('a:A b:B'), fields(after));
  expect([result.carried, result.lost.map(({ name }) => name)]).toEqual([carried, lost]);
});
