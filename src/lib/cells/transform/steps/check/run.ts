import { compileCondition } from '$lib/formula/formula';
import { excerpt, message } from '$lib/messages/message';
import { fail, inField } from '$lib/core/error';
import { shownValue } from '$lib/core/types/table';
import type { Row } from '$lib/core/values/value';
import { forEachIndex } from '$lib/core/event-loop';
import { rowReader } from '$lib/table/row-reader';
import { positionsOf, type PreparedStep, type StepScope } from '../step';
import type { CheckStep } from './spec';

const MAX_NAMED = 50;

export function prepare(step: CheckStep, scope: StepScope): PreparedStep {
  const { fields, tables } = scope;
  const condition = inField('that', () => compileCondition(step.that, scope));
  const shown = positionsOf(fields, step.show.length > 0 ? step.show : [...condition.fields]);
  const text = step.message ?? message('check.notTrue', { formula: excerpt(step.that) });
  const nameOf = (row: Row): string =>
    shown.map((at) => excerpt(String(shownValue(tables, fields[at].to, row[at]) ?? '—'))).join(' / ') || '—';

  return {
    columns: fields,
    uses: [condition],
    async run(input, context) {
      const read = rowReader(input, [condition]);
      const failed = new Set<string>();
      const check = (row: number): void => {
        if (condition.evaluate(read(row), context.parameters) === true) return;
        if (!step.warn) fail('at.field', { field: nameOf(input.row(row)), cause: text });
        if (failed.size <= MAX_NAMED) failed.add(nameOf(input.row(row)));
      };
      await forEachIndex(
        input.length,
        context,
        context.forRow(check, () => undefined)
      );
      const names = [...failed].map((name, index) => (index < MAX_NAMED ? name : '…')).join(', ');
      if (failed.size > 0) context.warn(message('at.field', { field: names, cause: text }));
      return { rows: input };
    }
  };
}
