import { inField } from '$lib/core/error';
import type { MarkedRow } from '$lib/core/values/unknown';
import type { Column } from '$lib/core/values/value';
import { checkRowCount, sharedColumn, type Item, type PreparedStep, type StepScope } from '../step';
import type { UnionStep } from './spec';

export function prepare(step: UnionStep, scope: StepScope): PreparedStep {
  const theirs = inField('with', () => scope.columnsOf(step.with));
  const byName = new Map(scope.fields.map((column) => [column.name, column]));
  for (const column of theirs) byName.set(column.name, sharedColumn(byName.get(column.name) ?? column, column));
  const columns = [...byName.values()];
  const widener = (from: readonly Column[]): ((row: MarkedRow) => Item) => {
    const positions = columns.map(({ name }) => from.findIndex((column) => column.name === name));
    return (row) => ({ values: positions.map((at) => (at < 0 ? null : row[at])) });
  };
  const [widenOwn, widenTheirs] = [widener(scope.fields), widener(theirs)];

  return {
    columns,
    uses: [],
    async run(items, context) {
      const { rows } = context.rowsOf(step.with);
      checkRowCount(items.length + rows.length);
      const all: Item[] = [];
      await context.visit(items, ({ values }) => all.push(widenOwn(values)));
      await context.visit(rows, (row) => all.push(widenTheirs(row)));
      return all;
    }
  };
}
