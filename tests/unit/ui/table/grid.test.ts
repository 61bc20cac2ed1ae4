import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cursorAt, movedCursor, selectedRange } from '$lib/ui/table/cursor';
import { drawnColumns, ROW_HEIGHT, Scrolling } from '$lib/ui/table/scrolling';
import { withFieldsRenamed } from '$lib/core/views/view-renames';
import { sameView, withColumn, withColumnMoved, withFilter, withPivot, withSortTurned } from '$lib/ui/table/view-edits';

test('any row of up to five million can be brought wholly into sight, in an element that a browser allows', () => {
  const cases = fc.record({
    count: fc.oneof(fc.integer({ min: 1, max: 100 }), fc.integer({ min: 1, max: 5_000_000 })),
    share: fc.double({ min: 0, max: 1, noNaN: true }),
    scrolled: fc.nat(8_000_000)
  });
  fc.assert(
    fc.property(cases, ({ count, share, scrolled }) => {
      const viewport = Math.min(600, count * ROW_HEIGHT);
      const scrolling = new Scrolling(count, viewport);
      const row = Math.round(share * (count - 1));
      const limit = scrolling.height - viewport;
      const scrollTop = Math.min(limit, scrolling.revealing(row, Math.min(scrolled, limit)));
      const { from, to, top } = scrolling.drawn(scrollTop);
      const seenAt = top + (row - from) * ROW_HEIGHT - scrollTop;
      expect([
        scrolling.height <= 8e6,
        row >= from && row < to,
        seenAt >= 0,
        seenAt + ROW_HEIGHT <= viewport
      ]).not.toContain(false);
    }),
    { seed: 3 }
  );
});

test('of many columns, only the first, the focused one and those near the eye are drawn', () => {
  const drawn = drawnColumns(new Array(200).fill(100), 10_000, 200, 7);
  expect(drawn).toEqual([0, 7, 96, 97, 98, 99, 100, 101, 102, 103, 104, 105]);
});

test('keys move and extend the selection as in a spreadsheet', () => {
  const extent = { rows: 100, columns: 4, page: 10 };
  const after = (...keys) =>
    keys.reduce((cursor, key) => movedCursor(cursor, key, extent), cursorAt({ row: 1, column: 1 }));
  const extended = after({ key: 'PageDown', shiftKey: true }, { key: 'Home', shiftKey: true });
  expect(selectedRange(extended, extent)).toEqual({ rows: [1, 12], columns: [0, 2] });
  expect(after({ key: 'End', ctrlKey: true }, { key: 'ArrowDown' }).focus).toEqual({ row: 99, column: 3 });
  expect(selectedRange(after({ code: 'KeyA', metaKey: true }), extent)).toEqual({ rows: [0, 100], columns: [0, 4] });
  expect(selectedRange(after({ key: 'ArrowUp' }, { key: 'ArrowUp' }), extent)).toBeUndefined();
});

test('changing a column leaves it in its place, and moving one keeps its settings', () => {
  const order = ['a', 'b', 'c'];
  const named = withColumn({}, order, 'b', { name: 'B' });
  expect(named.columns).toEqual([{ field: 'a' }, { field: 'b', name: 'B' }]);
  expect(withColumnMoved(named, order, 'b', 'c').columns).toEqual([
    { field: 'a' },
    { field: 'c' },
    { field: 'b', name: 'B' }
  ]);
});

test('a sort turns from ascending to descending to none, and a filter with no condition goes', () => {
  const both = withSortTurned(withSortTurned(withSortTurned({}, 'a', false), 'b', true), 'a', true);
  expect(both.sort).toEqual([{ field: 'a', descending: true }, { field: 'b' }]);
  expect(sameView(withSortTurned(both, 'a', false), {})).toBe(true);
  expect(withFilter({ filters: [{ field: 'a', from: '1' }] }, 0, { field: 'a', from: '' })).toEqual({});
});

test('a pivot keeps the filters, and the settings of its row fields only', () => {
  const view = { filters: [{ field: 'b', empty: false }], columns: [{ field: 'a', name: 'A' }, { field: 'c' }] };
  const pivot = { rows: ['a'], columns: 'b', value: 'c' };
  const turned = withPivot({ ...view, sort: [{ field: 'c' }] }, pivot, ['a', 'b', 'c']);
  expect([turned.filters, turned.columns, turned.sort]).toEqual([view.filters, [view.columns[0]], undefined]);
});

test('removing a pivot brings back the columns and sort from before it, through any rename or removal', () => {
  const fields = ['a', 'b', 'c'];
  const view = { columns: [{ field: 'c', hidden: true }, { field: 'a' }], sort: [{ field: 'b', descending: true }] };
  const pivot = { rows: ['a'], columns: 'b', value: 'c' };
  const sorted = withSortTurned(withPivot(view, pivot, fields), 'USD', false);
  const turned = withPivot(sorted, { rows: ['b'], columns: 'a', value: 'c' }, fields);
  expect(withPivot(turned, undefined, fields)).toEqual(view);
  const renamed = withFieldsRenamed(turned, (field) => (field === 'c' ? 'z' : field));
  expect(withPivot(renamed, undefined, ['a', 'z'])).toEqual({
    columns: [{ field: 'z', hidden: true }, { field: 'a' }]
  });
  expect(withPivot(withPivot({}, pivot, fields), undefined, fields)).toEqual({});
});
