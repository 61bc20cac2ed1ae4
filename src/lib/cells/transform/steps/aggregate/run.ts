import { message } from '$lib/messages/message';
import { fail, inField } from '$lib/core/error';
import { columnIndex, type Column } from '$lib/core/values/value';
import { groupsOf } from '../groups';
import { pick, positionsOf, withUniqueNames, type Item, type PreparedStep, type StepScope } from '../step';
import { summaryOf } from '../summaries';
import { groupGuard, requireAllRows, totalGuard } from '../totals';
import type { AggregateStep } from './spec';

/** What a count with no field counts: every row has it. */
const ROW: Column = { name: '', type: 'boolean' };

export function prepare(step: AggregateStep, { fields, tables, timeZone }: StepScope): PreparedStep {
  const by = positionsOf(fields, step.by);
  const totals = Object.entries(step.values).map(([name, { take, of }]) =>
    inField(name, () => {
      const at = of === undefined ? undefined : columnIndex(fields, of);
      return { name, take, at, summary: summaryOf(take, at === undefined ? ROW : fields[at], { tables, timeZone }) };
    })
  );
  const columns = [...pick(fields, by), ...totals.map(({ name, summary: { type, to } }) => ({ name, type, to }))];
  if (columns.length === 0) fail('at.field', { field: 'values', cause: message('notebook.empty') });

  return {
    columns: withUniqueNames(columns),
    uses: [],
    async run(items, context) {
      const groups = by.length > 0 ? (await groupsOf(items, by, context)).values() : [items];
      const guards = totals.map(({ take, at }) =>
        step.skipUnknown || at === undefined
          ? undefined
          : totalGuard({ take, field: fields[at].name, at }, items, context)
      );
      const requireKnownGroups = groupGuard(fields, step.skipUnknown ? [] : by, items);
      const rows: Item[] = [];
      await context.visit(groups, (group) => {
        const values = totals.map(({ name, at, summary }, index) => {
          const column = group.map((item) => at === undefined || item.values[at]);
          return context.attempt(() => {
            if (!step.skipUnknown) requireAllRows(context);
            requireKnownGroups();
            return inField(name, () => guards[index]?.(column) ?? summary.of(column));
          });
        });
        rows.push({ values: [...pick(group[0]?.values ?? [], by), ...values] });
      });
      // Missing rows may be all that there were.
      if (rows.length === 0 && totals.length > 0 && !step.skipUnknown) context.attempt(() => requireAllRows(context));
      return rows;
    }
  };
}
