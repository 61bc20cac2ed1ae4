import { forEachIndex } from '$lib/core/event-loop';
import { sameData } from '$lib/core/same-data';
import { distinct } from '$lib/table/distinct';
import { group } from '$lib/table/group';
import { pick, positionsOf, rowsAt, type PreparedStep, type StepScope } from '../step';
import type { DistinctStep } from './spec';

export function prepare(step: DistinctStep, { fields }: StepScope): PreparedStep {
  const compared = step.fields.length > 0 ? positionsOf(fields, step.fields) : [...fields.keys()];
  return {
    columns: fields,
    uses: [],
    async run(input, context) {
      const keys = pick(input.vectors, compared);
      const groups = await group(keys, input.length, context);
      const kept = await distinct(groups, step.keep, context);
      const withUnknowns = keys.filter(({ unknowns }) => unknowns);
      if (withUnknowns.length > 0) {
        const keptOf = new Int32Array(groups.count);
        for (const row of kept) keptOf[groups.ids[row]] = row;
        // Rows that agree only in being unknown, each for its own key, may not be repeats.
        await forEachIndex(input.length, context, (row) => {
          const one = keptOf[groups.ids[row]];
          const differing = withUnknowns.find((key) => key.isNull(row) && !sameData(key.marked(row), key.marked(one)));
          if (differing) context.lose(differing.unknownAt(row) ?? differing.unknownAt(one));
        });
      }
      return rowsAt(input, kept, context);
    }
  };
}
