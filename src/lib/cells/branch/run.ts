import { compileCondition } from '$lib/formula/formula';
import { message } from '$lib/messages/message';
import { inField } from '$lib/core/error';
import type { CellScope, PreparedCell } from '../cell';
import { knownValue, markedParameters } from '../known';
import type { BranchCell } from './spec';

export function prepare({ cases }: BranchCell, scope: CellScope): PreparedCell {
  const conditions = cases.map(({ when }) => inField('when', () => compileCondition(when, scope)));
  return {
    uses: conditions,
    run(context) {
      const parameters = markedParameters(context);
      const chosen = cases.find((_, index) => knownValue(conditions[index], [], parameters) === true);
      return chosen
        ? { type: 'jump', next: chosen.next, summary: message('log.branch', { next: chosen.next }) }
        : { type: 'done', summary: message('log.noCase') };
    }
  };
}
