import { TEXT } from '$lib/formula/term';
import { excerpt, message } from '$lib/messages/message';
import { converter } from '$lib/core/values/conversion';
import { fail } from '$lib/core/error';
import { shownValue } from '$lib/core/types/table';
import { isUnknown, plainValue, type Marked, type MarkedRow } from '$lib/core/values/unknown';
import { columnIndex } from '$lib/core/values/value';
import { groupsOf } from '../groups';
import { pick, positionsOf, withUniqueNames, type Item, type PreparedStep, type StepScope } from '../step';
import { summaryOf } from '../summaries';
import { groupGuard, requireAllRows, totalGuard } from '../totals';
import type { PivotStep } from './spec';

export function prepare(step: PivotStep, { fields, tables, timeZone }: StepScope): PreparedStep {
  const by = positionsOf(fields, step.by);
  const [namesAt, valuesAt] = [columnIndex(fields, step.names), columnIndex(fields, step.values)];
  const summary = summaryOf(step.take ?? 'first', fields[valuesAt], { tables, timeZone });
  const made = step.columns.map((name) => ({ name, type: summary.type, to: summary.to }));
  const shown = (row: MarkedRow, at: number): string =>
    String(shownValue(tables, fields[at].to, plainValue(row[at])) ?? '');

  const asText = converter(fields[namesAt], TEXT, { tables, timeZone });

  const combine = (name: string, values: Marked[], row: MarkedRow): Marked => {
    if (!step.take && new Set(values.filter((value) => value !== null && !isUnknown(value))).size > 1)
      fail('pivot.several', { name, key: excerpt(by.map((at) => shown(row, at)).join(' / ')) });
    return summary.of(values);
  };

  return {
    columns: withUniqueNames([...pick(fields, by), ...made]),
    uses: [],
    async run(items, context) {
      const { take, skipUnknown } = step;
      const guardOf = (at: number): ReturnType<typeof totalGuard> =>
        totalGuard({ take: at === valuesAt && take ? take : 'first', field: fields[at].name, at }, items, context);
      const [guardNames, guardValues] = [guardOf(namesAt), guardOf(valuesAt)];
      const requireKnownGroups = groupGuard(fields, by, items);
      /** One value alone is only moved. A place with none may be that of a missing row. */
      const place = (name: string, found: Marked[], group: Item[], names: Marked[]): Marked => {
        if (skipUnknown) return combine(name, found, group[0].values);
        if (take) requireAllRows(context);
        requireKnownGroups();
        const unknown = guardNames(names) ?? (take || found.length > 1 ? guardValues(found) : undefined);
        if (unknown) return unknown;
        if (found.length === 0 && context.missing) return { kind: 'doubtful', source: step.names, key: name };
        return combine(name, found, group[0].values);
      };
      const rows: Item[] = [];
      const unlisted = new Set<string>();
      await context.visit((await groupsOf(items, by, context)).values(), (group) => {
        const byName = new Map(step.columns.map((name): [string, Marked[]] => [name, []]));
        for (const { values } of group) {
          const name = String(asText(plainValue(values[namesAt])) ?? '');
          // A time names its column in the notebook's zone, and may be listed in UTC too.
          if ((byName.get(name) ?? byName.get(shown(values, namesAt)))?.push(values[valuesAt])) continue;
          unlisted.add(name || '—');
          if (name) context.unmatched([name]);
        }
        const names = group.map(({ values }) => values[namesAt]).filter(isUnknown);
        const values = [...byName].map(([name, found]) => context.attempt(() => place(name, found, group, names)));
        rows.push({ values: [...pick(group[0].values, by), ...values] });
      });
      if (unlisted.size > 0)
        context.warn(message('pivot.unlisted', { field: step.names, names: excerpt([...unlisted].join(', '), 200) }));
      return rows;
    }
  };
}
