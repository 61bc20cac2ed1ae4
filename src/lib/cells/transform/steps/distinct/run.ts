import { sameData } from '$lib/core/same-data';
import { isUnknown } from '$lib/core/values/unknown';
import { groupsOf } from '../groups';
import { positionsOf, type Item, type PreparedStep, type StepScope } from '../step';
import type { DistinctStep } from './spec';

export function prepare(step: DistinctStep, { fields }: StepScope): PreparedStep {
  const compared = step.fields.length > 0 ? positionsOf(fields, step.fields) : [...fields.keys()];
  return {
    columns: fields,
    uses: [],
    async run(items, context) {
      const groups = await groupsOf(items, compared, context);
      const kept = new Set<Item>();
      await context.visit(groups.values(), (group) => {
        const one = group.at(step.keep === 'last' ? -1 : 0)!;
        kept.add(one);
        // Rows that agree only in being unknown, each for its own key, may not be repeats.
        for (const { values } of group) {
          const at = compared.find((at) => values[at] !== one.values[at] && !sameData(values[at], one.values[at]));
          if (at !== undefined) context.lose([values[at], one.values[at]].find(isUnknown));
        }
      });
      return items.filter((item) => kept.has(item));
    }
  };
}
