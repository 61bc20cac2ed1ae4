import { compileCondition } from '$lib/formula/formula';
import { excerpt, message } from '$lib/messages/message';
import { fail, inField } from '$lib/core/error';
import { shownValue } from '$lib/core/types/table';
import { plain } from '$lib/core/values/unknown';
import type { Row } from '$lib/core/values/value';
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
    async run(_, context) {
      const failed = new Set<string>();
      const items = await context.each(
        (row) => {
          if (condition.evaluate(row, context.parameters) === true) return row;
          if (!step.warn) fail('at.field', { field: nameOf(plain(row)), cause: text });
          if (failed.size <= MAX_NAMED) failed.add(nameOf(plain(row)));
          return row;
        },
        (row) => row
      );
      const names = [...failed].map((name, index) => (index < MAX_NAMED ? name : '…')).join(', ');
      if (failed.size > 0) context.warn(message('at.field', { field: names, cause: text }));
      return items;
    }
  };
}
