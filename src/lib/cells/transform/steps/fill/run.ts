import { compileFormula } from '$lib/formula/formula';
import { DATE } from '$lib/formula/term';
import { excerpt, message } from '$lib/messages/message';
import { dateOf, dayNumber } from '$lib/core/time/day-number';
import { fail, inField } from '$lib/core/error';
import { shownValue } from '$lib/core/types/table';
import { agree, IGNORED, plainValue, type MarkedRow } from '$lib/core/values/unknown';
import { columnIndex, typeName } from '$lib/core/values/value';
import { groupsOf } from '../groups';
import { checkRowCount, positionsOf, withUniqueNames, type Item, type PreparedStep, type StepScope } from '../step';
import { groupGuard, requireAllRows } from '../totals';
import type { FillStep } from './spec';

export function prepare(step: FillStep, scope: StepScope): PreparedStep {
  const { fields, tables } = scope;
  const dateAt = columnIndex(fields, step.date);
  if (fields[dateAt].type !== 'date') fail('fill.notDate', { name: step.date, type: typeName(fields[dateAt]) });
  const by = positionsOf(fields, step.by);
  const bounds = (['from', 'to'] as const).map((key) => {
    const source = step[key];
    return source === undefined
      ? undefined
      : inField(key, () => compileFormula(source, { ...scope, fields: [] }, DATE));
  });
  const into = step.into ?? step.date;
  const dayAt = into === step.date ? dateAt : fields.length;
  const nameOf = (row: MarkedRow, date: string): string =>
    excerpt([...by.map((at) => shownValue(tables, fields[at].to, plainValue(row[at]))), date].join(' / '));

  return {
    columns: withUniqueNames(fields.toSpliced(dayAt, 1, { name: into, type: 'date' })),
    uses: bounds.flatMap((bound) => bound ?? []),
    async run(items, context) {
      // The day before a missing row, or one of an unknown series, would be carried over it.
      if (!step.skipUnknown) {
        requireAllRows(context);
        groupGuard(fields, by, items)();
      }
      const [from, to] = bounds.map((bound) => {
        const date = bound?.evaluate([], context.parameters);
        return typeof date === 'string' ? dayNumber(date) : undefined;
      });
      const spans: { row: MarkedRow; first: number; last: number }[] = [];
      let [count, unfilled, firstUnfilled] = [0, 0, ''];

      await context.visit((await groupsOf(items, by, context)).values(), (series) => {
        const byDay = new Map<number, MarkedRow>();
        for (const { values } of series) {
          if (!plainValue(values[dateAt])) context.lose(IGNORED);
          context.attempt(() => {
            const date = String(plainValue(values[dateAt]) ?? fail('fill.noDate', { name: step.date }));
            const other = byDay.get(dayNumber(date)) ?? values;
            const merged = other.map((value, at) => (agree(value, values[at]) ? value : IGNORED));
            byDay.set(dayNumber(date), merged);
            if (other.some((value, at) => !agree(value, values[at]))) fail('fill.twice', { key: nameOf(values, date) });
          });
        }
        const days = [...byDay.keys()].sort((a, b) => a - b);
        days.forEach((day, index) => {
          const row = byDay.get(day)!;
          const wanted = Math.min((days[index + 1] ?? Infinity) - 1, to ?? days[days.length - 1]);
          const [first, last] = [Math.max(day, from ?? day), Math.min(wanted, day + step.limit)];
          if (first <= last) spans.push({ row, first, last });
          checkRowCount((count += Math.max(0, last - first + 1)));
          const hole = Math.max(first, last + 1);
          if (hole > wanted) return;
          unfilled += wanted - hole + 1;
          firstUnfilled ||= nameOf(row, dateOf(hole));
        });
      });
      if (unfilled > 0)
        context.warn(message('fill.unfilled', { count: unfilled, limit: step.limit, key: firstUnfilled }));

      const rows: Item[] = [];
      await context.visit(spans, ({ row, first, last }) => {
        for (let day = first; day <= last; day++) rows.push({ values: row.toSpliced(dayAt, 1, dateOf(day)) });
      });
      return rows;
    }
  };
}
