import * as z from 'zod';
import { excerpt, message } from '$lib/messages/message';
import { fail } from '$lib/model/error';
import { fieldName } from '$lib/model/schema';
import { shownValue } from '$lib/model/table';
import { columnIndex } from '$lib/model/value';
import type { Marked, MarkedRow } from '../gaps';
import { groupsOf } from './groups';
import { pick, positionsOf, stepBase, stepKind, withUniqueNames, type Item } from './step';
import { SUMMARIES, summaryOf } from './summaries';

/**
 * One row for each group that agrees in `by`, and a column for each listed value of the field `names`. They are listed
 * so that later cells can be checked before a run. Other values are left out, with a warning.
 */
export const pivot = stepKind({
  schema: z.strictObject({
    ...stepBase,
    kind: z.literal('pivot'),
    by: z.array(fieldName).default([]),
    names: fieldName,
    values: fieldName,
    columns: z.array(fieldName).max(1000).default([]),
    take: z.enum(SUMMARIES).optional()
  }),
  merges: true,
  prepare(step, { fields, tables }) {
    const by = positionsOf(fields, step.by);
    const [namesAt, valuesAt] = [columnIndex(fields, step.names), columnIndex(fields, step.values)];
    const summary = summaryOf(step.take ?? 'first', fields[valuesAt], tables);
    const made = step.columns.map((name) => ({ name, type: summary.type, to: summary.to }));
    const shown = (row: MarkedRow, at: number): string =>
      String(shownValue(tables, fields[at].to, row[at] ?? null) ?? '');

    const combine = (name: string, values: Marked[], row: MarkedRow): Marked => {
      if (!step.take && new Set(values.filter((value) => value !== null && value !== undefined)).size > 1)
        fail('pivot.several', { name, key: excerpt(by.map((at) => shown(row, at)).join(' / ')) });
      return summary.of(values);
    };

    return {
      columns: withUniqueNames([...pick(fields, by), ...made]),
      uses: [],
      async run(items, context) {
        const rows: Item[] = [];
        const unlisted = new Set<string>();
        await context.visit((await groupsOf(items, by, context)).values(), (group) => {
          const byName = new Map(step.columns.map((name): [string, Marked[]] => [name, []]));
          for (const { values } of group) {
            const name = shown(values, namesAt);
            if (byName.get(name)?.push(values[valuesAt])) continue;
            unlisted.add(name || '—');
            if (name) context.unmatched([name]);
          }
          const [{ values: first }] = group;
          const values = [...byName].map(([name, found]) => context.attempt(() => combine(name, found, first)));
          rows.push({ values: [...pick(first, by), ...values] });
        });
        if (unlisted.size > 0)
          context.warn(message('pivot.unlisted', { field: step.names, names: excerpt([...unlisted].join(', '), 200) }));
        return rows;
      }
    };
  }
});
