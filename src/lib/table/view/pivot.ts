import { excerpt } from '$lib/messages/message';
import { add, divide } from '$lib/core/values/decimal';
import { fail } from '$lib/core/error';
import { keyText } from '$lib/core/types/table';
import { isNumeric, type Typed, type Value } from '$lib/core/values/value';
import type { Pivot } from '$lib/core/views/view';
import { collationOf } from '../collation';
import { columnOf, type Heading, type Sheet } from './sheet';
import { eachPosition } from './turns';

const MAX_PIVOT_COLUMNS = 500;

/** One column of the result, by the result's row. */
interface Cells {
  values: (Value | undefined)[];
  counts: number[];
}

/** The type of a pivot's cells. It fails if the pivot does not fit the sheet. */
export function pivotType(sheet: Sheet, { rows, columns, value, total = 'only' }: Pivot): Typed {
  for (const field of [...rows, columns]) columnOf(sheet, field);
  const { heading } = columnOf(sheet, value);
  if ((total === 'sum' || total === 'average') && !isNumeric(heading)) fail('view.notNumbers', { field: value });
  return total === 'count' ? { type: 'integer' } : total === 'average' ? { type: 'decimal' } : { type: heading.type };
}

/** A row for each combination of the `rows` fields, and a column for each value of `columns`. Empty values are skipped. */
export async function pivoted(sheet: Sheet, positions: Uint32Array, pivot: Pivot): Promise<Sheet> {
  const typed = pivotType(sheet, pivot);
  const { total = 'only' } = pivot;
  const keys = [...new Set(pivot.rows)].map((field) => columnOf(sheet, field));
  const [across, measure] = [columnOf(sheet, pivot.columns), columnOf(sheet, pivot.value)];
  if (total === 'only') await refuseMixing(sheet, positions, pivot);
  const { compare } = collationOf(measure.heading);
  const keyAt = (position: number): Value[] => keys.map(({ read }) => read(position));
  const rowOfKey = new Map<Value, number>();
  const firstPositions: number[] = [];
  const columns = new Map<Value, Cells>();

  const merged = (held: Value, value: Value, position: number): Value => {
    if (total === 'sum' || total === 'average') return add(held as string, value as string);
    if (total === 'min' || total === 'max') return compare(value, held) < 0 === (total === 'min') ? value : held;
    if (total === 'count' || held === value) return held;
    const cell = excerpt([...keyAt(position), across.read(position)].join(' / '));
    return fail('view.pivotClash', { cell, first: excerpt(String(held)), second: excerpt(String(value)) });
  };

  await eachPosition(positions, (position) => {
    const key = keys.length === 1 ? keys[0].read(position) : keyText(keyAt(position));
    let row = rowOfKey.get(key);
    if (row === undefined) rowOfKey.set(key, (row = firstPositions.push(position) - 1));
    const name = across.read(position);
    let cells = columns.get(name);
    if (!cells) columns.set(name, (cells = { values: [], counts: [] }));
    if (columns.size > MAX_PIVOT_COLUMNS) fail('view.pivotWide', { field: pivot.columns, limit: MAX_PIVOT_COLUMNS });
    const value = measure.read(position);
    if (value === null) return;
    const held = cells.values[row];
    cells.values[row] = held === undefined ? value : merged(held, value, position);
    cells.counts[row] = (cells.counts[row] ?? 0) + 1;
  });

  const finished = ({ values, counts }: Cells, row: number): Value => {
    if (total === 'count') return String(counts[row] ?? 0);
    const value = values[row] ?? null;
    return total === 'average' && value !== null ? divide(value as string, String(counts[row])) : value;
  };
  const names = [...columns.keys()].sort(collationOf(across.heading).compare);
  const taken = new Set(keys.map(({ heading }) => heading.name));
  const headings = names.map((value): Heading => {
    const label = String(value ?? '') || '—';
    let name = label;
    while (taken.has(name)) name += '_';
    taken.add(name);
    return { ...typed, name, label };
  });
  return {
    columns: [...keys.map(({ heading }) => heading), ...headings],
    positions: Uint32Array.from(firstPositions.keys()),
    order: keys.map(({ heading }) => ({ field: heading.name })),
    readers: [
      ...keys.map(({ read }) => {
        return (row: number) => read(firstPositions[row]);
      }),
      ...names.map((name) => (row: number) => finished(columns.get(name)!, row))
    ]
  };
}

/** A part of the key that the pivot does not show must have one value, or rates in two bases would pass for one table. */
async function refuseMixing(sheet: Sheet, positions: Uint32Array, { rows, columns, value }: Pivot): Promise<void> {
  for (const field of sheet.key ?? []) {
    if ([...rows, columns, value].includes(field)) continue;
    const { read } = columnOf(sheet, field);
    await eachPosition(positions, (position) => {
      if (read(position) === read(positions[0])) return;
      const [first, second] = [positions[0], position].map((at) => excerpt(String(read(at))));
      fail('view.pivotMixed', { field, first, second });
    });
  }
}
