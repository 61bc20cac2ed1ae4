import { isUnknown } from '$lib/core/values/unknown';
import {
  checkRowCount,
  pick,
  positionsOf,
  sharedColumn,
  withUniqueNames,
  type Item,
  type PreparedStep,
  type StepScope
} from '../step';
import type { UnpivotStep } from './spec';

export function prepare(step: UnpivotStep, { fields }: StepScope): PreparedStep {
  const turned = positionsOf(fields, [...new Set(step.fields)]);
  const kept = [...fields.keys()].filter((at) => !turned.includes(at));
  const { type, to } = pick(fields, turned).reduce(sharedColumn);
  return {
    columns: withUniqueNames([
      ...pick(fields, kept),
      { name: step.names, type: 'text' },
      { name: step.values, type, to }
    ]),
    uses: [],
    async run(items, context) {
      const rows: Item[] = [];
      await context.visit(items, ({ values, origin }) => {
        for (const at of turned) {
          const value = values[at];
          // What was not found makes no row, which is then missing. An ignored error keeps its row.
          if (isUnknown(value) && value.kind !== 'ignored' && !step.keepEmpty) context.lose(value);
          else if (value !== null || step.keepEmpty)
            rows.push({ values: [...pick(values, kept), fields[at].name, value], origin });
        }
        checkRowCount(rows.length);
      });
      return rows;
    }
  };
}
